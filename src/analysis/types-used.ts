// The project's types that a definition names.
import type { Definition } from "../native/facts/index.ts";
import { type Value, definitionOf, optionsOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import { principalOf } from "./identity.ts";

export const isType = ({ hasMembers, kind }: Definition) =>
  kind === "type" || (hasMembers && kind !== "object" && kind !== "extension" && kind !== "variant");

/** In order of first mention. Types that only a doc comment declares, as in JSDoc, come last. */
export function typesUsedBy(codebase: Codebase, definition: Definition): Definition[] {
  const resolver = codebase.resolverFor(definition.file);
  if (!resolver) return [];
  const { evaluator, types } = resolver;
  const { file, start, end } = definition;
  const written = file.expressionsWithin(["name", "member"], start, end).sort((a, b) => a.start - b.start);
  const declared = [
    ...definition.parameters.map((each) => types.declaredTypeOf(each)),
    types.declaredResultOf(definition),
  ];
  const values: Value[] = [
    ...written.map((each) => evaluator.denote(each)),
    ...declared.flatMap((each) => (each ? types.evaluate(each) : [])),
  ];
  const found = values
    .flatMap(optionsOf)
    .flatMap((each) => definitionOf(each) ?? [])
    .filter((each) => each.name && isType(each) && !each.file.isOutside)
    .filter((each) => each.file !== file || each.start < start || each.start >= end);
  return [...new Set(found.map((each) => principalOf(codebase, each)))];
}
