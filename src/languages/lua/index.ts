import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import { isPath } from "../../resolve/names.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import {
  UNKNOWN, type Value, defined, definitionOf, instance, mapOptions, optionsOf, outside,
} from "../../resolve/values.ts"; // prettier-ignore
import { Annotations, isMark } from "./annotations.ts";
import { SearchPath } from "./modules.ts";
import { Tables, isMadeByLibrary, isSetmetatable } from "./tables.ts";
import { Variables, declarationOf, functionAround } from "./variables.ts";

export function createRules(resolver: Resolver): Rules {
  const searchPath = new SearchPath(resolver.project);
  const variables = new Variables(resolver);
  const annotations = new Annotations(resolver);
  const tables = new Tables(resolver, annotations);

  function moduleOf(specifier: Expression): Value {
    const file = searchPath.fileOf(specifier);
    if (!file) return specifier.detail === "file" ? UNKNOWN : outside(specifier.name);
    const returned = file.top.named("default").find((each) => each.is(Flag.hidden));
    return returned ? defined([returned]) : { is: "module", file };
  }

  function selfIn(method: Definition): Value {
    const table = resolver.declarations.containerOf(method);
    return table?.name && tables.isTable(table) ? instance(table, undefined, true) : UNKNOWN;
  }

  function lookup(reference: Expression): Value {
    const { name, scope, start, file } = reference;
    const declared = declarationOf(name, scope, start);
    if (!declared) return variables.global(name, file, functionAround(scope) ? undefined : start);
    return declared.name === name ? variables.local(declared, reference) : selfIn(declared);
  }

  function read(definition: Definition, standard: () => Value): Value {
    const { kind, name, scope } = definition;
    if (tables.isTable(definition)) {
      const annotated = kind === "object" && definition.is(Flag.local) ? annotations.typeOf(definition) : undefined;
      return (
        annotated ??
        (kind === "object" ? tables.withMetatable(definition, defined([definition])) : defined([definition]))
      );
    }
    const container = definition.hasOwner ? resolver.declarations.ownerOf(definition) : undefined;
    const annotated = annotations.typeOf(definition) ?? (container && annotations.fieldOf(container, name));
    if (annotated) return annotated;
    if (kind === "parameter" && name === "self" && scope.owner?.parameters[0] === definition)
      return selfIn(scope.owner);
    return tables.withMetatable(definition, standard());
  }

  /** What the project adds to a table from outside, as in `function string.trim(s)`. */
  function addedTo(table: string, name: string): Value | undefined {
    const added = resolver.declarations.defined(name).filter(({ owner, isCallable }) => {
      const root = isCallable && owner?.path?.join(".") === table ? owner.path[0]! : undefined;
      return root !== undefined && !declarationOf(root, owner!.scope, owner!.start);
    });
    return added.length === 0
      ? undefined
      : added.every(({ file }) => file === added[0]!.file)
        ? defined(added)
        : UNKNOWN;
  }

  /** A copy such as `local insert = table.insert` is only another name for what it copies. */
  function withoutCopies(callee: Callee, site: Expression): Callee {
    for (const copy of callee.resolved.filter((each) => each.isVariable && each.is(Flag.private | Flag.hidden))) {
      const { value } = copy;
      const paths = value?.kind === "union" ? value.arguments : value ? [value] : [];
      if (paths.length === 0 || !paths.every(isPath)) continue;
      const original = noCallee();
      const originals = resolver.variables.read(defined([copy]));
      if (!resolver.calls.add(original, originals, site)) callee.unknownMember = paths[0]!.name;
      else if (original.resolved.length + original.outside.length === 0) continue;
      callee.resolved = [...callee.resolved.filter((each) => each !== copy), ...original.resolved];
      callee.outside.push(...original.outside);
    }
    return callee;
  }

  /** Where a name is given several functions, only running the code tells which one it has. */
  function withDoubtOfTwins(callee: Callee, site: Expression): Callee {
    const named = resolver.evaluator.denote(site.operand);
    const isPlaceholder = ({ value, isVariable }: Definition) => isVariable && value?.kind === "literal";
    const twins = named.is === "defined" ? named.definitions.filter((each) => !isPlaceholder(each)) : [];
    if (twins.length < 2 || !twins.some((each) => each.isCallable)) return callee;
    return { ...callee, resolved: [], ambiguous: [...callee.ambiguous, ...callee.resolved] };
  }

  const namedSupertypesOf = (type: Definition) =>
    [...new Set(resolver.hierarchy.supertypesOf(type).flatMap(({ value }) => definitionOf(value) ?? []))].filter(
      (each) => each.name && !isMark(each),
    );

  return {
    dynamic: true,
    attachesAcrossFiles: true,
    module: moduleOf,
    lookup,
    read,
    isExported: (definition) => !definition.is(Flag.private) && definition.kind !== "import",
    implementationOf: (definition) => variables.principalOf(definition),
    resultOf: (callable, standard) => annotations.resultOf(callable) ?? standard(),
    callee: (site, standard) => withDoubtOfTwins(withoutCopies(standard(), site), site),
    isClass: (definition) => tables.isClass(definition),
    supertypesOf: (type) => tables.supertypesOf(type),
    impliedSupertypes: (type) =>
      type.name && !type.is(Flag.local) && tables.isTable(type) ? namedSupertypesOf(type) : [],

    impliedSubtypes(type) {
      const names = ["setmetatable", "extend", "subclass", "derive", "class", "Class", type.name];
      const files = new Set(names.flatMap((name) => resolver.filesWith(name, "mentioned")));
      const candidates = [...files].flatMap((file) => file.definitionsOfKind(["object", "variable"]));
      return [...candidates, ...annotations.mayExtend(type)];
    },

    ownerOf({ owner }) {
      for (const option of optionsOf(resolver.evaluator.evaluate(owner!))) {
        const value = option.is === "intersection" ? option.parts.at(-1)! : option;
        if (value.is === "defined" && tables.isTable(value.definitions[0]!)) return value.definitions[0];
        // A field that is set on some object is not one of its class.
        if (value.is === "instance" && !isMark(value.type) && tables.isUnderConstruction(owner!)) return value.type;
      }
      return undefined;
    },

    member(receiver, name, use, from, standard) {
      if (receiver.is === "outside")
        return receiver.name === "_G" ? variables.global(name, from) : (addedTo(receiver.name, name) ?? standard());
      if (receiver.is === "module") {
        const fields = variables.globalsOf(receiver.file, name);
        return fields.length > 0 ? defined(fields) : UNKNOWN;
      }
      if (receiver.is === "tuple") return UNKNOWN;
      const type = definitionOf(receiver);
      return standard() ?? (type && use !== "call" ? annotations.fieldOf(type, name) : undefined);
    },

    evaluate(expression, standard) {
      const { evaluator } = resolver;
      const { kind, operand } = expression;
      if (kind === "unwrap") {
        return mapOptions(evaluator.evaluate(operand), (list) => (list.is === "tuple" ? list.items[0]! : UNKNOWN));
      }
      if (kind !== "call") return standard();
      if (isSetmetatable(expression)) return tables.resultOfSetmetatable(expression);
      const [first] = expression.arguments;
      if (first && operand.kind === "name" && operand.name === "assert") return evaluator.evaluate(first);
      // A class library gives its classes a `new`, or makes them callable.
      const maker = evaluator.evaluate(operand.kind === "member" && operand.name === "new" ? operand.operand : operand);
      const made = maker.is === "defined" ? maker.definitions[0]! : undefined;
      if (made && isMadeByLibrary(made)) return instance(made);
      const value = standard();
      // What comes from outside may be any table, as `require(name)` shows.
      return value.is === "outside" && value.name.endsWith("()") && !/^(?:io|string|os|math)\./.test(value.name)
        ? UNKNOWN
        : value;
    },

    call(callee, site, standard) {
      const [first] = callee.definitions;
      if (first!.isCallable) return standard();
      const operator = tables.callOperatorOf(first!);
      return operator ? resolver.inference.resultOf(operator, site) : UNKNOWN;
    },
  };
}
