import { type Definition, type Expression } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, instance, outside } from "../../resolve/values.ts";
import { Functions, arityOf, isFunction, isPublic, takes } from "./functions.ts";
import { Lookup, isInTypespec, isModuleName } from "./lookup.ts";
import { Modules, homeOf, isModule } from "./modules.ts";

export function createRules(resolver: Resolver): Rules {
  const modules = new Modules(resolver);
  const functions = new Functions(resolver);
  const lookup = new Lookup(resolver, modules, functions);

  /** What a call may reach where its module is not known, or has the function from some macro. */
  function candidatesFor(site: Expression, name: string): Definition[] {
    const { kind, operand } = site.operand;
    const hasModule = kind === "member" && resolver.evaluator.evaluate(operand).is === "defined";
    const isInQuote = homeOf(site.scope)?.form === "quote";
    const mayBeMeant = (each: Definition) =>
      each.parent?.form === "quote" || (!hasModule && (isPublic(each) || (isInQuote && kind === "name")));
    return resolver.declarations
      .defined(name)
      .filter((each) => isFunction(each) && mayBeMeant(each) && takes(each, arityOf(site)))
      .filter((each) => functions.firstClauseOf(each) === each);
  }

  function calleeOf(site: Expression, standard: () => Callee): Callee {
    if (isInTypespec(site)) return noCallee();
    const { unknownMember, ...callee } = standard();
    if (unknownMember === undefined) return callee;
    return { ...callee, ambiguous: [...callee.ambiguous, ...candidatesFor(site, unknownMember)] };
  }

  return {
    dynamic: true,
    hasExtensions: true,
    overloads: "best",
    module: () => UNKNOWN,
    lookup: (reference) => lookup.meaningOf(reference),
    fullNameOf: (definition) => (isModule(definition) ? modules.fullNameOf(definition) : undefined),
    isClass: isModule,
    isCall: (site) => !isInTypespec(site),
    callee: calleeOf,
    implementationOf: (clause) => functions.firstClauseOf(clause),
    choose: ({ definitions }, call) =>
      definitions.filter((each) => isFunction(each) && takes(each, call && arityOf(call))),

    member: (receiver, name, _use, from) => (isModuleName(name) ? modules.under(receiver, name, from) : undefined),
    lookupMember: (reference) => lookup.memberOf(reference),
    evaluate(expression, standard) {
      const { kind } = expression;
      // Nothing declares a result, and any function may give a module.
      if (kind === "call" || kind === "unwrap") return UNKNOWN;
      return kind === "literal" ? outside(expression.detail) : standard();
    },

    applyType: (base, _given, standard) =>
      base.is === "defined" && base.definitions[0]!.kind === "module" ? instance(base.definitions[0]!) : standard(),

    // A protocol's functions are those of the `defimpl`, and a module's own of the same name have no part in it.
    supertypesOf: (type, standard) =>
      standard().filter(
        ({ expression }) => type.kind === "extension" || expression.scope.enclosing?.kind !== "extension",
      ),

    // What a module uses or behaves as may call any of its public functions.
    isCalledImplicitly(definition) {
      const { parent, kind } = definition;
      if (!parent || !definition.isCallable || !isPublic(definition)) return false;
      const uses = functions.directivesOf(parent).some(({ form }) => form === "use");
      return kind !== "macro" && (uses || parent.supertypes.length > 0);
    },
  };
}
