import { Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { optionsOf } from "../../resolve/values.ts";
import { preferUsual } from "../fallbacks.ts";
import { METACLASS, classOf, linearize, memberOfMetaclass, withInheritedDeclaration } from "./classes.ts";
import { call, evaluate, read, resultOf } from "./inference.ts";
import { Modules } from "./modules.ts";
import { createLookup } from "./scopes.ts";
import { preludeName } from "./standard-library.ts";
import { applySpecialForm, classHeldBy, impliedTypeParameters } from "./typing.ts";

export const prelude = "python/prelude.pyi";

const UNWRAP = {
  element: [["__iter__", "__next__"], ["__anext__", "_awaited"], ["__aiter__", "__next__"], ["__getitem__"]],
  index: [["__getitem__"]],
  enter: [["__enter__"], ["__aenter__", "_awaited"]],
  await: [["_awaited"]],
  "+": [["__add__"]],
  "-": [["__sub__"]],
  "*": [["__mul__"]],
  "/": [["__truediv__"]],
  "%": [["__mod__"]],
  "&": [["__and__"]],
};

export function createRules(resolver: Resolver): Rules {
  const modules = new Modules(resolver);
  return {
    dynamic: true,
    constructorName: "__init__",
    callOperator: "__call__",
    overloads: "first",
    unwrap: UNWRAP,
    preludeName,
    module: (specifier) => modules.valueOf(specifier),
    importedFiles: (entry) => modules.filesOf(entry),
    lookup: createLookup(resolver),
    evaluate: (expression, standard) => evaluate(resolver, expression, standard),
    read: (definition, standard) => read(resolver, definition, standard),
    resultOf: (callable, standard) => resultOf(resolver, callable, standard),
    call: (callee, site, standard) => call(resolver, callee, site, standard),
    applyType: (base, given, standard) => applySpecialForm(resolver, base, given) ?? standard(),
    linearize: (type, supertypes) => linearize(resolver, type, supertypes),
    supertypesOf: (_type, standard) => standard().filter(({ form }) => form !== METACLASS),

    typeParametersOf(generic, standard) {
      const written = standard();
      return written.length > 0 || generic.file.isOutside ? written : impliedTypeParameters(resolver, generic);
    },

    implementationOf: (declaration) =>
      declaration.is(Flag.declaration)
        ? declaration.scope
            .named(declaration.name)
            .find((each) => each.start > declaration.start && each.isCallable && !each.is(Flag.declaration))
        : undefined,

    member(receiver, name, use, from, standard) {
      if (receiver.is === "module") return modules.memberOfModule(receiver.file, name, standard);
      if (receiver.is === "namespace") return modules.memberOfNamespace(receiver.key, name, use, from);
      if (receiver.is === "defined") return standard() ?? memberOfMetaclass(resolver, receiver, name, use, from);
      if (receiver.is !== "instance") return standard();
      if (name === "__class__") return classOf(receiver);
      const heldClass = name === "__call__" ? undefined : classHeldBy(receiver, resolver);
      if (heldClass) return resolver.members.find(heldClass, name, use, from);
      const found = standard();
      return found && withInheritedDeclaration(resolver, receiver, found);
    },

    callee(site, standard) {
      const callee = preferUsual(resolver, standard(), site);
      const { operand } = site;
      // `cls(…)` creates the class, where any other parameter could be anything.
      if (operand.kind === "name" && operand.name === "cls" && callee.resolved.length === 0) {
        const types = optionsOf(resolver.evaluator.evaluate(operand)).filter(({ is }) => is === "defined");
        for (const type of types) resolver.calls.add(callee, type, site);
      }
      return callee;
    },
  };
}
