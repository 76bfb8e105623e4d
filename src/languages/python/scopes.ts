// Where Python looks up a name, beyond the plain nesting of scopes.
import { type Definition, type Expression, Flag, type Scope } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { type Value, defined, definitionOf, outside } from "../../resolve/values.ts";
import { BUILTINS } from "./standard-library.ts";

/** Defaults, annotations, base classes and a comprehension's first iterable are evaluated in the scope outside. */
function isInHeader({ scope, start }: Expression, headerEndOf: (scope: Scope) => number): boolean {
  if (scope.id === 0) return false;
  if (scope.owner) return start < headerEndOf(scope);
  const first = scope.definitions.find((each) => each.isVariable);
  return first !== undefined && first.start < start && start < first.end;
}

function headerEndOf({ owner, definitions }: Scope): number {
  const { name, kind, hasMembers, nameStart, rawSignature } = owner!;
  // The signature is ASCII but for its strings, so its length in characters never reaches into the body.
  const keyword = hasMembers ? "class " : owner!.is(Flag.async) ? "async def " : "def ";
  const signatureEnd = name && kind !== "type" ? nameStart - keyword.length + rawSignature.length : 0;
  return Math.max(signatureEnd, definitions.findLast((each) => each.kind === "parameter")?.end ?? 0);
}

/** In `date: date` and in `def list(self) -> list`, the type is not the member. */
const mayBeType = (member: Definition, position: number) =>
  !member.isCallable && !(member.isVariable && (member.type || (member.start <= position && position < member.end)));

export function createLookup(resolver: Resolver) {
  const headerEnds = cached(headerEndOf);
  return (name: Expression, use: Use) => lookup(resolver, name, use, isInHeader(name, headerEnds));
}

function lookup({ names }: Resolver, name: Expression, use: Use, inHeader: boolean): Value {
  let scope: Scope = name.scope;
  if (inHeader) {
    const typeParameter = scope.named(name.name).find(({ kind }) => kind === "typeParameter");
    if (typeParameter) return defined([typeParameter]);
    scope = scope.parent!;
  }
  if (use === "type" && scope.owner?.hasMembers) {
    // An annotation may name a nested class that is defined further down.
    const own = scope.named(name.name).filter((each) => mayBeType(each, name.start));
    if (own.length > 0) return names.follow(own.slice(-1), use)!;
    scope = scope.parent!;
  }
  const found = names.lexical(name.name, scope, name.start, use);
  if (found) return found;
  const global = names.global(name.name, name.file, use);
  // The prelude also holds names that need an import, as `from typing import *` gives them.
  const needsImport = definitionOf(global) && !BUILTINS.has(name.name) && !/^[A-Z]/.test(name.name);
  return needsImport ? outside(name.name, true) : global;
}
