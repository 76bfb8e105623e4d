// A type's own members, wherever they are written.
import { type Definition, Flag } from "../native/facts/index.ts";
import type { Codebase } from "./codebase.ts";
import { partsOf, principalOf } from "./identity.ts";
import { ownerOf } from "./naming.ts";

const NOT_MEMBERS = new Set(["parameter", "typeParameter", "assignment", "import", "wildcard", "package", "extension"]);

export const isContainer = ({ hasMembers, kind }: Definition) =>
  hasMembers || kind === "module" || kind === "namespace";

/** The principals, those in the type's file first, in source order. Inherited ones are left out. */
export function membersOf(codebase: Codebase, type: Definition): Definition[] {
  const resolver = codebase.resolverFor(type.file);
  if (!resolver || !type.name || !(isContainer(type) || type.file.declarations("prototype").length > 0)) return [];
  const { attachesAcrossFiles, hasExtensions } = resolver.rules;
  const elsewhere = attachesAcrossFiles || hasExtensions ? codebase.snapshot.filesMentioning(type.name) : [];
  const principal = principalOf(codebase, type);
  const homes = new Set(partsOf(codebase, type).map(({ file }) => file));
  const members = new Set<Definition>();
  for (const file of new Set([...homes, ...elsewhere.filter((each) => resolver.family.includes(each))])) {
    for (const each of file.definitions.sort((a, b) => a.nameStart - b.nameStart)) {
      if (!each.name || NOT_MEMBERS.has(each.kind) || (each.name === type.name && each.isAlias)) continue;
      const { parent } = each;
      const isAttached = each.hasOwner || parent?.kind === "extension";
      if (!isAttached && (!homes.has(file) || !parent || parent.isCallable || (each.is(Flag.local) && parent !== type)))
        continue;
      const owner = ownerOf(codebase, each);
      if (!owner || principalOf(codebase, owner) !== principal) continue;
      // `self.x = 1` may set a field of an ancestor.
      const member = principalOf(codebase, each);
      if (member === each || ownerOf(codebase, member) === owner) members.add(member);
    }
  }
  return [...members];
}
