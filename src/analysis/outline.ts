// What a file defines, as a tree.
import { type Definition, Flag, type SourceFile, type SymbolKind } from "../native/facts/index.ts";
import type { Codebase } from "./codebase.ts";
import { kindOf, ownerOf, qualifiedName } from "./naming.ts";

export interface OutlineEntry {
  definition: Definition;
  kind: string;
  /** Qualified if its owner is not the entry above it, as for a method of a type in another file. */
  name: string;
  /** In source order. */
  members: OutlineEntry[];
}

const UNLISTED = new Set<SymbolKind>([
  "parameter",
  "typeParameter",
  "assignment",
  "import",
  "wildcard",
  "package",
  "extension",
]);

const isOwnName = ({ value, parent }: Definition) => value?.kind === "definition" && value.definition === parent;

/** `self.x = 1` in a method defines a field, but `other.x = 1` defines nothing. */
function isListed(codebase: Codebase, definition: Definition): boolean {
  if (!definition.name || UNLISTED.has(definition.kind)) return false;
  const isUnit = definition.isCallable || (definition.hasMembers && definition.kind !== "object");
  // `export { a as b }` defines nothing, and neither does the name by which a class expression knows itself.
  if (!isUnit && (definition.is(Flag.hidden) || isOwnName(definition))) return false;
  let isInFunction = false;
  for (let around = definition.parent; around; around = around.parent) {
    if (!around.name && around.kind === "object" && around.context) return false;
    isInFunction ||= around.isCallable && around.name !== "";
  }
  if (!definition.hasOwner) {
    // A nameless function around a whole file is its module, so the functions and classes in it count.
    return !isInFunction && (isUnit || !definition.is(Flag.local));
  }
  const owner = ownerOf(codebase, definition);
  return owner ? !owner.is(Flag.local) || !isInFunction : !isInFunction && !definition.isVariable;
}

/** Members stand under their types, also those written outside them. Locals are left out. */
export function outlineOf(codebase: Codebase, file: SourceFile): OutlineEntry[] {
  const entries = new Map<Definition, OutlineEntry>();
  for (const definition of file.definitions.sort((a, b) => a.nameStart - b.nameStart)) {
    if (!isListed(codebase, definition)) continue;
    entries.set(definition, { definition, kind: kindOf(codebase, definition), name: definition.name, members: [] });
  }

  const top: OutlineEntry[] = [];
  const parents = new Map<OutlineEntry, OutlineEntry>();
  const namesAmong = new Map<OutlineEntry[], Set<string>>();
  for (const entry of entries.values()) {
    const { definition } = entry;
    const owner = ownerOf(codebase, definition);
    const written = definition.parent && entries.get(definition.parent);
    // A reopened class is one owner in several places; its members stay with the place that holds them.
    const place = !definition.hasOwner && written ? written : owner && entries.get(owner);
    const parent = place && !isWithin(place, entry, parents) ? place : undefined;
    if (parent) parents.set(entry, parent);
    else entry.name = qualifiedName(codebase, definition);

    const siblings = parent?.members ?? top;
    if (!namesAmong.has(siblings)) namesAmong.set(siblings, new Set());
    const names = namesAmong.get(siblings)!;
    if (!(definition.isVariable && names.has(entry.name))) siblings.push(entry);
    names.add(entry.name);
  }
  return top;
}

/** Broken code can make two definitions own each other. */
function isWithin(inner: OutlineEntry, outer: OutlineEntry, parents: ReadonlyMap<OutlineEntry, OutlineEntry>): boolean {
  for (let entry: OutlineEntry | undefined = inner; entry; entry = parents.get(entry)) if (entry === outer) return true;
  return false;
}
