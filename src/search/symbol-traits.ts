// What a definition's own file tells of it, for the tables that search ranks by.
import { testClassifier } from "../analysis/test-code.ts";
import { type Definition, Flag, type SymbolKind } from "../native/facts/index.ts";
import { Trait } from "./store/shard.ts";

// prettier-ignore
export const SEARCHABLE_KINDS: readonly SymbolKind[] = [
  "function", "method", "constructor", "property", "macro", "class", "interface", "struct", "enum", "trait", "variant",
  "module", "namespace", "type", "variable", "constant", "field",
];

const isTest = testClassifier();

/** The kind for people, as far as it is known without the resolver. */
export function writtenKind(definition: Definition): SymbolKind {
  const { kind, hasOwner } = definition;
  if (kind === "object") return definition.is(Flag.constant) ? "constant" : "variable";
  return !hasOwner ? kind : kind === "function" ? "method" : kind === "variable" ? "field" : kind;
}

/** Not imports, parameters or a function's variables; and `self.x = 1` defines a field, but `other.x = 1` does not. */
export function isSearchable(definition: Definition): boolean {
  if (!definition.name || !SEARCHABLE_KINDS.includes(writtenKind(definition))) return false;
  if (!definition.isVariable && definition.kind !== "object") return true;
  const { owner, parent } = definition;
  if (owner) return owner.kind === "self" || owner.name === "self" || !parent;
  const isInArgument = parent?.kind === "object" && (!parent.name || parent.is(Flag.local));
  return !definition.is(Flag.local | Flag.hidden) && !isInArgument;
}

export function traitsOf(definition: Definition): number {
  const { kind, parent } = definition;
  return (
    // What the path says is left to the query, as settings can overrule it.
    (isTest("", definition) ? Trait.test : 0) |
    (definition.is(Flag.declaration) ? Trait.declaration : 0) |
    (definition.hasOwner || parent?.hasMembers || parent?.isCallable ? Trait.member : 0) |
    (definition.isVariable || kind === "object" ? Trait.variable : 0) |
    ((definition.hasMembers && kind !== "object" && kind !== "extension") || kind === "type" ? Trait.type : 0)
  );
}
