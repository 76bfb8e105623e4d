// Where Go's scopes differ from the resolver's: fields are never bare names, except as the keys of a literal.
import { type Definition, type Expression, Flag, type Scope } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, definitionOf, outside } from "../../resolve/values.ts";
import { type Shapes, isType } from "./shapes.ts";

/** Whether a definition that a scope lists is not in force at a use, as the parameter in `func(url url.URL)`. */
function isOutOfReach(definition: Definition, use: Expression): boolean {
  const { scope } = definition;
  if (scope.id === 0 || definition.kind === "typeParameter") return false;
  if (scope.owner?.hasMembers) return true;
  if (!scope.owner) return use.start < (isType(definition) ? definition.nameStart : definition.end);
  // Parameters and results hold only in the body, which is a block.
  let inner: Scope | undefined = use.scope;
  while (inner?.owner && inner !== scope) inner = inner.parent;
  return inner === scope;
}

export function lookUp(resolver: Resolver, shapes: Shapes, name: Expression, use: Use): Value {
  const { names } = resolver;
  let found = names.lexical(name.name, name.scope, name.start, use);
  while (found?.is === "defined" && isOutOfReach(found.definitions[0]!, name)) {
    found = names.lexical(name.name, found.definitions[0]!.scope.parent!, name.start, use);
  }
  const isKey = name.is(Flag.written) && name.scope.owner?.kind === "object";
  return (
    (isKey ? fieldForKey(resolver, shapes, name, found) : undefined) ?? found ?? names.global(name.name, name.file, use)
  );
}

/** Undefined if the key is an ordinary value, as in a map. */
function fieldForKey({ members, variables }: Resolver, shapes: Shapes, key: Expression, inScope: Value | undefined) {
  const type = shapes.core(variables.contentOf(key.scope.owner!));
  if (type.is === "instance") {
    return type.type.file.isOutside ? undefined : (members.find(type, key.name, "value", key.file) ?? UNKNOWN);
  }
  if (type.is !== "outside") return UNKNOWN;
  // The type may be a struct or a map. Another package's fields are capitalised, and a map's keys mostly constants.
  const isValue = !/^\p{Lu}/u.test(key.name) || definitionOf(inScope)?.kind === "constant";
  return isValue ? undefined : outside(`${type.name}.${key.name}`);
}

/** For each constant without a value, the earlier one whose type and value it repeats. */
export const repeatedConstants = () =>
  cached((scope: Scope) => {
    const repeated = new Map<Definition, Definition | undefined>();
    let last: Definition | undefined;
    for (const constant of scope.definitions.filter(({ kind }) => kind === "constant")) {
      if (constant.type ?? constant.value) last = constant;
      else repeated.set(constant, last);
    }
    return repeated;
  });
