// Constants: the enclosing classes and modules first, then the ancestors of the innermost, then the top level.
import { type Definition, type Expression, Flag, type Scope } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, definitionOf, outside } from "../../resolve/values.ts";

const CONSTANT = /^\p{Lu}/u;
export const isConstantName = (name: string) => CONSTANT.test(name);

const isNamespace = ({ kind }: Definition) => kind === "class" || kind === "module";

/** A superclass and what stands before `::Name` or after `class <<` are evaluated outside of the body. */
export function scopeOf({ scope, start }: Expression): Scope {
  const { owner } = scope;
  if (!owner) return scope;
  const superclass = owner.isCallable ? undefined : owner.supertypes.find(({ name }) => name === "extends");
  const isHeader = (owner.hasOwner && start <= owner.owner!.start) || superclass?.start === start;
  return isHeader ? scope.parent! : scope;
}

/** @param except the class being defined, since in `class Error < Error` the superclass is another */
export function constantUnder({ declarations }: Resolver, key: string, name: string, except?: Definition) {
  const named = declarations.under(key, name);
  if (named.length === 0) return undefined;
  const type = named.find(isNamespace);
  if (type) return except && named.includes(except) ? undefined : defined([declarations.canonical(type)]);
  const found = named.filter((each) => !each.isCallable || each.kind === "function");
  return found.length > 0 ? defined(found) : undefined;
}

function ownConstant(resolver: Resolver, type: Definition, name: string, except?: Definition): Value | undefined {
  const key = resolver.declarations.keyOf(type);
  if (key !== undefined) return constantUnder(resolver, key, name, except);
  const own = type.body?.named(name) ?? [];
  return own.length > 0 ? defined(own) : undefined;
}

/** `Type::Name`, which may be inherited. */
export function constantOf(resolver: Resolver, type: Definition, name: string, except?: Definition): Value | undefined {
  const own = ownConstant(resolver, type, name, except);
  if (own) return own;
  const { declarations, hierarchy } = resolver;
  for (const ancestor of hierarchy.ancestry(declarations.canonical(type)).order) {
    const found = ownConstant(resolver, ancestor, name, except);
    if (found) return found;
  }
  return undefined;
}

export function lookupConstant(resolver: Resolver, reference: Expression): Value {
  const { name } = reference;
  const from = scopeOf(reference);
  const except = from === reference.scope ? undefined : reference.scope.owner;
  let innermost: Definition | undefined;
  for (let owner = reference.is(Flag.static) ? undefined : from.enclosing; owner; owner = owner.parent) {
    if (!isNamespace(owner)) continue;
    innermost ??= owner;
    const found = ownConstant(resolver, owner, name, except);
    if (found) return found;
  }
  // What a class is defined under is settled first, because the ancestors may be among its members.
  const isQualifier = except?.hasOwner && reference.start <= except.owner!.start;
  const topLevel = () => constantUnder(resolver, "", name, except);
  const inherited = () => innermost && constantOf(resolver, innermost, name, except);
  return (isQualifier ? (topLevel() ?? inherited()) : (inherited() ?? topLevel())) ?? outside(name);
}

/** What a path of constants names, found without the memo that may be waiting for this very path. */
export function constantAt(resolver: Resolver, path: Expression): Value {
  if (!isConstantName(path.name)) return UNKNOWN;
  if (path.kind === "name") return lookupConstant(resolver, path);
  if (path.kind !== "member") return UNKNOWN;
  return resolver.members.of(constantAt(resolver, path.operand), path.name, "value", path.file);
}

/** The file that defines the constant of a one-argument `autoload`. */
export function autoloadedBy(resolver: Resolver, specifier: Expression): Value | undefined {
  let owner = specifier.scope.enclosing;
  while (owner && !isNamespace(owner)) owner = owner.parent;
  const file = owner && definitionOf(ownConstant(resolver, owner, specifier.name))?.file;
  return file && { is: "module", file };
}
