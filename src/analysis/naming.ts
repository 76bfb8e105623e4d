// How definitions are called in answers, and which one a piece of code counts as part of.
import { type Definition, type Expression, Flag } from "../native/facts/index.ts";
import { variableAround } from "../resolve/reaching.ts";
import type { Codebase } from "./codebase.ts";

/** Far more than real code nests, and it ends a cycle of owners. */
const MAX_QUALIFIERS = 12;

/** The named definition that this one is a member of, or else is written in. */
export function ownerOf(codebase: Codebase, definition: Definition): Definition | undefined {
  const container = codebase.resolverFor(definition.file)?.declarations.containerOf(definition);
  let owner = container ?? (definition.hasOwner ? undefined : definition.parent);
  // `module.exports = {…}` and `export default {…}` have names only for the resolver, and a prototype is its class.
  if (owner?.kind === "object" && (owner.is(Flag.hidden) || owner.name === "prototype"))
    return ownerOf(codebase, owner);
  while (owner && !owner.name) owner = owner.kind === "extension" ? undefined : owner.parent;
  return owner;
}

/** What is written before the name of a member whose owner could not be found, as of `impl Show for Other`. */
function writtenOwnerOf(definition: Definition): string[] {
  const { parent } = definition;
  let written = definition.owner ?? (parent?.kind === "extension" ? parent.owner : undefined);
  while (written?.kind === "generic") written = written.operand;
  return written?.path?.filter((name) => name !== "prototype") ?? [];
}

/** `Owner.name`, through every enclosing type, module and function, with `.` in all languages. */
export function qualifiedName(codebase: Codebase, definition: Definition): string {
  const names: string[] = [];
  for (let current: Definition | undefined = definition; current && names.length < MAX_QUALIFIERS;) {
    const full = codebase.resolverFor(current.file)?.rules.fullNameOf?.(current);
    if (full) return [full, ...names].join(".");
    if (current.name) names.unshift(current.name);
    const owner = ownerOf(codebase, current);
    if (!owner) names.unshift(...writtenOwnerOf(current));
    current = owner;
  }
  return names.join(".");
}

/** The kind for people: a function that is defined for a type from outside its body is a method. */
export function kindOf(codebase: Codebase, definition: Definition): string {
  const { kind, form } = definition;
  if (form.startsWith("kind:")) return form.slice("kind:".length);
  if ((kind === "object" || kind === "variable") && codebase.resolverFor(definition.file)?.rules.isClass?.(definition))
    return "class";
  if (kind === "object" || kind === "alias") return definition.is(Flag.constant) ? "constant" : "variable";
  if (!definition.hasOwner || (kind !== "function" && kind !== "variable")) return kind;
  const owner = ownerOf(codebase, definition);
  const isMember = owner ? owner.hasMembers || owner.isCallable : kind === "function";
  return !isMember ? kind : kind === "function" ? "method" : "field";
}

/**
 * The named function that an expression is part of. Failing that, for code in a lambda, the variable that the lambda
 * helps to set; then the enclosing type. Undefined for top-level code.
 */
export function enclosingOf(expression: Pick<Expression, "scope" | "start">): Definition | undefined {
  let inLambda = false;
  for (let owner = expression.scope.enclosing; owner; owner = owner.parent) {
    const isUnit = owner.kind !== "extension" && (owner.kind !== "object" || (inLambda && !owner.is(Flag.local)));
    if (owner.name && isUnit) return owner;
    inLambda ||= owner.isCallable;
    const variable = inLambda && !owner.is(Flag.local) ? variableAround(owner.scope, owner.start) : undefined;
    if (variable) return variable;
  }
  return undefined;
}
