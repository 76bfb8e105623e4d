import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { foldCase } from "../../resolve/declarations.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules, Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, definitionOf, instance, outside } from "../../resolve/values.ts";
import { classRules } from "./classes.ts";
import { includedFile } from "./includes.ts";
import { Namespaces, importedName, useFor } from "./namespaces.ts";
import { PhpDoc } from "./phpdoc.ts";
import { isVariable, preferDocumented, variableRules } from "./variables.ts";

export const prelude = "php/prelude.php.txt";

/** A namespace has no value of its own: it counts as outside until a member of it turns out to be the project's. */
const isNamespace = (name: string) => name.endsWith("\\");

const USES: readonly Use[] = ["type", "call", "value"];

export function createRules(resolver: Resolver): Rules {
  const { hierarchy, members, project, types } = resolver;
  const namespaces = new Namespaces(resolver);
  const docs = new PhpDoc();
  const classes = classRules(resolver, docs);
  const variables = variableRules(resolver, docs);

  const classAround = ({ scope }: Expression) => definitionOf(types.selfAt(scope));

  /** `parent`, and `self` and `static` where the grammar takes them for plain names. */
  function relativeClass(name: Expression): Value | undefined {
    const word = foldCase(name.name);
    if (word !== "parent" && word !== "self" && word !== "static") return undefined;
    const own = classAround(name);
    if (!own || word !== "parent") return own ? defined([own]) : UNKNOWN;
    const parent = hierarchy.supertypesOf(own).find(({ form }) => form === "extends")?.value ?? UNKNOWN;
    return parent.is === "instance" ? defined([parent.type], parent.bound) : parent;
  }

  /** The `f` of `use A, B { f as g; }`. */
  function traitMethod(name: Expression): Value {
    const { owner } = name.scope;
    const traits = (owner ? hierarchy.supertypesOf(owner) : []).filter(({ form }) => form === "use");
    return traits.map(({ value }) => members.find(value, name.name, "call", name.file)).find(Boolean) ?? UNKNOWN;
  }

  /** A method with no `@return` of its own inherits that of the method that it overrides. */
  function documentedResult(callable: Definition): Value | undefined {
    const own = docs.returnsOf(callable);
    if (own) return types.evaluate(own);
    const type = callable.scope.owner;
    if (callable.returns || !type?.hasMembers) return undefined;
    const { order, bound } = hierarchy.ancestry(type);
    const overridden = order.slice(1).flatMap(({ body }) => body!.named(callable.name));
    const inherited = overridden.map(docs.returnsOf).find(Boolean);
    return inherited && types.substitute(types.evaluate(inherited), bound, types.selfOf(type));
  }

  return {
    ...classes.rules,
    ignoresCase: true,
    unwrap: { element: [["__element"]], item: [["offsetGet"], ["__element"]] },
    read: variables.read,
    typeOf: docs.typeOf,
    typeParametersOf: (generic) => docs.templatesOf(generic),
    resultOf: (callable, standard) => preferDocumented(documentedResult(callable), callable.returns, standard),

    module: ({ name, detail }) => (detail === "file" ? UNKNOWN : outside(`${name}\\`)),

    importedFiles({ expression, bindings }) {
      if (bindings.length === 0) return [includedFile(project, expression) ?? []].flat();
      return bindings.flatMap((binding) => {
        const file = definitionOf(namespaces.find(importedName(binding.value!), useFor(binding)!, binding.file))?.file;
        return file && !file.isOutside ? file.path : [];
      });
    },

    lookup(name, use) {
      if (isVariable(name)) return variables.lookUp(name);
      if (isNamespace(name.name)) return outside(namespaces.expand(name.name, name));
      if (name.is(Flag.override)) return traitMethod(name);
      const found =
        name.is(Flag.imported) && USES.map((each) => namespaces.find(name.name, each, name.file)).find(Boolean);
      if (found || use !== "type") return found || namespaces.lookup(name, use);
      const documented = name.id === 0 && docs.typeNamed(name.name, name.scope);
      return documented ? defined([documented]) : (relativeClass(name) ?? namespaces.lookup(name, use));
    },

    member(receiver, name, use, from, standard) {
      if (receiver.is === "instance" || receiver.is === "defined")
        return classes.member(receiver, standard(), name, use, from);
      if (receiver.is !== "outside" || !isNamespace(receiver.name)) return standard();
      // An import does not say here which sort of name it brings.
      const uses = use === "value" ? USES.toReversed() : [use];
      return (
        uses.map((each) => namespaces.find(receiver.name + name, each, from)).find(Boolean) ??
        outside(receiver.name + name)
      );
    },

    evaluate(expression, standard) {
      if (isVariable(expression)) return variables.asserted(expression) ?? standard();
      // The `B` of `use A\{B\C}`.
      if (expression.is(Flag.imported)) return outside(`${importedName(expression)}\\`);
      const value = standard();
      // Unlike `static`, `self` does not follow the receiver. In a trait it is the class that uses it.
      const isExact = expression.kind === "self" && expression.name === "exact" && value.is === "instance";
      return isExact && value.type.kind !== "trait" ? instance(value.type, value.bound) : value;
    },
  };
}
