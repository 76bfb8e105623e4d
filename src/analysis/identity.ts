// One thing is often written in several places: a prototype and its body, overload signatures, a reopened class, the
// assignments to a field. One of them, the principal, stands for all.
import { type Definition, Flag } from "../native/facts/index.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { definitionOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import { perCodebase } from "./per-codebase.ts";

export const principalOf = perCodebase((codebase, definition: Definition): Definition => {
  const resolver = definition.name && !definition.file.isOutside && codebase.resolverFor(definition.file);
  return resolver ? findPrincipal(resolver, definition) : definition;
});

/** Every place where the thing is declared, the principal first. */
export function partsOf(codebase: Codebase, definition: Definition): Definition[] {
  const principal = principalOf(codebase, definition);
  const { file, name, scope } = principal;
  const resolver = codebase.resolverFor(file);
  if (principal.hasMembers && resolver?.rules.partsOf) return [...resolver.declarations.partsOf(principal)];
  const isSpread = resolver?.rules.attachesAcrossFiles || resolver?.declarations.keyOf(principal) !== undefined;
  const namesakes = principal.is(Flag.local)
    ? scope.named(name)
    : isSpread
      ? resolver.declarations.defined(name)
      : file.declarations(name);
  const others = namesakes.filter((each) => each !== principal && principalOf(codebase, each) === principal);
  return [principal, ...others];
}

/** Where a function that is written in several clauses ends. */
export function lastClauseOf(codebase: Codebase, definition: Definition): Definition {
  const rules = definition.isCallable ? codebase.resolverFor(definition.file)?.rules : undefined;
  const isClause = (each: Definition) => !each.is(Flag.declaration) && rules?.implementationOf?.(each) === definition;
  return definition.scope.named(definition.name).findLast((each) => each.isCallable && isClause(each)) ?? definition;
}

function findPrincipal(resolver: Resolver, definition: Definition): Definition {
  const implementation = resolver.rules.implementationOf?.(definition);
  if (implementation) return implementation;
  if (definition.isVariable) return principalVariable(resolver, definition);
  if (definition.isCallable) return principalCallable(resolver, definition);
  return definition.isAlias ? definition : principalType(resolver, definition);
}

/** A getter with its setter, or the signatures of a function that has no body here. */
function principalCallable({ declarations, rules }: Resolver, callable: Definition): Definition {
  if (callable.hasOwner || rules.overloads === "best") return callable;
  const namesakes = callable.scope
    .named(callable.name)
    .filter((each) => each.isCallable && declarations.isStatic(each) === declarations.isStatic(callable));
  const areSignatures = rules.overloads === "first" && namesakes.every((each) => each.is(Flag.declaration));
  return namesakes.find(({ kind }) => kind === "property") ?? ((areSignatures && namesakes[0]) || callable);
}

function principalVariable(resolver: Resolver, variable: Definition): Definition {
  if (variable.hasOwner) return fieldSetBy(resolver, variable);
  const { kind, scope, name } = variable;
  if (kind !== "assignment" && !resolver.rules.dynamic) return variable;
  const namesakes = scope.named(name).filter((each) => each.isVariable);
  const declared = namesakes.filter((each) => each.kind !== "assignment");
  const earlier = declared.filter(({ nameStart }) => nameStart <= variable.nameStart);
  // Where names do not replace each other, a second declaration is another variable that hides the first.
  return (resolver.rules.dynamic ? namesakes[0] : earlier.at(-1)) ?? declared[0] ?? variable;
}

/** `self.x = 1` sets the member that the class or an ancestor declares, or else the one that is set furthest up. */
function fieldSetBy(resolver: Resolver, assignment: Definition): Definition {
  const { declarations, hierarchy, rules } = resolver;
  const owner = declarations.ownerOf(assignment);
  if (!owner) return assignment;
  const isOnSameSide = (each: Definition) =>
    !rules.separateStatics || declarations.isStatic(each) === declarations.isStatic(assignment);
  let furthest = assignment;
  for (const type of hierarchy.ancestry(declarations.canonical(owner)).order) {
    if (type.file.isOutside) continue;
    const members = declarations.ownMembers(type, assignment.name).filter(isOnSameSide);
    const declared = members.find((each) => !each.hasOwner && !each.isAlias);
    if (declared) return findPrincipal(resolver, declared);
    furthest = members.find((each) => each.isVariable) ?? furthest;
  }
  return furthest;
}

function principalType({ declarations, rules, types }: Resolver, type: Definition): Definition {
  if (type.hasMembers && rules.partsOf) return declarations.canonical(type);
  // `typedef struct Gear Gear;`
  const aliased = type.kind === "type" && type.type && definitionOf(types.evaluate(type.type));
  if (aliased && aliased.name === type.name && type.file.language === "c") return declarations.canonical(aliased);
  if (declarations.keyOf(type) !== undefined) {
    const home = declarations.canonical(type);
    return home.file.isOutside ? declarations.partsOf(type).find(({ file }) => !file.isOutside)! : home;
  }
  const merged = [...declarations.partsOf(type)].sort((a, b) => a.nameStart - b.nameStart);
  const besides = (...kinds: string[]) => merged.find((each) => !each.isCallable && !kinds.includes(each.kind));
  return besides("interface", "namespace") ?? besides("namespace") ?? merged[0]!;
}
