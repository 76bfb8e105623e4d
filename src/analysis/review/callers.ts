// The callers that a change may have broken.
import { Snapshot } from "../../index/snapshot.ts";
import type { Definition } from "../../native/facts/index.ts";
import type { Slab } from "../../native/slab.ts";
import { type FileVersion, type Written, changedDefinitions, readVersion } from "../changes.ts";
import { Codebase } from "../codebase.ts";
import { type Deadline, NEVER } from "../deadline.ts";
import { type Use, callersOf } from "../dispatch.ts";
import { isConstructor } from "../inheritance.ts";
import { revise } from "../revise.ts";
import { apartFrom, lostAliases, strandedUses } from "./stranded.ts";

/** The same definition in a codebase that holds its version of the file. */
export const twinIn = ({ snapshot }: Codebase, { definition }: Written): Definition =>
  snapshot.source(definition.file.path)!.definition(definition.id);

/** A type that loses or gains a constructor is called differently from then on. */
export function typeConstructedBy(codebase: Codebase, member: Written, after: FileVersion | undefined) {
  // Where constructors are overloads, the others stay as they were.
  const isOverload = codebase.resolverFor(member.definition.file)?.rules.overloads === "best";
  if (isOverload || !isConstructor(codebase, member.definition)) return undefined;
  return after?.definitions.find(({ name }) => name === member.within?.name);
}

/** Needs no index. False if `callersBrokenByEdit` would find nothing, as for most edits. */
export function mayBreakCallers(
  root: string,
  path: string,
  bytes: { before: Buffer; after: Buffer },
  slabs?: { before: Slab; after: Slab },
): boolean {
  const [before, after] = (["before", "after"] as const).map((side) =>
    readVersion(root, path, bytes[side], slabs?.[side]),
  );
  if (!before || !after) return false;
  const alone = new Codebase(Snapshot.of(root, [path], new Map([[path, after.file.slab]])));
  return (
    lostAliases(after.file, before.file).length > 0 ||
    changedDefinitions(before, after).some(({ change, after: written }) =>
      change === "added" ? typeConstructedBy(alone, written, before) : change === "removed" || change === "signature",
    )
  );
}

export interface BrokenCallers {
  /** Qualified. */
  name: string;
  /** `removed` also covers what can no longer be reached, such as an export that was dropped. */
  change: "removed" | "signature";
  /** Never empty. Resolved ones first; positions are those of the text after the edit. */
  sites: Use[];
}

/**
 * The remaining uses of what an edit of one file removed, then the calls of what it gave another signature. `before`
 * and `after` are the file's bytes as saved; `codebase` may hold either, or neither.
 */
export function callersBrokenByEdit(
  codebase: Codebase,
  path: string,
  bytes: { before: Buffer; after: Buffer },
  deadline: Deadline = NEVER,
): BrokenCallers[] {
  const [before, after] = [bytes.before, bytes.after].map((each) => readVersion(codebase.snapshot.root, path, each));
  if (!before || !after) return [];
  const now = revise(codebase, new Map([[path, { slab: after.file.slab }]]));
  const changes = changedDefinitions(before, after);
  const olds = (kind: string) => changes.flatMap((each) => (each.change === kind ? each.before!.definition : []));

  const stranded = new Map<string, Use[]>();
  const loss = { before: before.file, removed: olds("removed"), displaced: olds("signature") };
  const uses = strandedUses(now, [loss], deadline);
  for (const use of uses) if (!stranded.get(use.target)?.push(use)) stranded.set(use.target, [use]);
  const broken = [...stranded].map(([name, sites]): BrokenCallers => ({ name, change: "removed", sites }));

  for (const each of changes) {
    const isNewOrGone = each.change === "added" || each.change === "removed";
    const changed = isNewOrGone
      ? typeConstructedBy(now, each.after ?? each.before, after)
      : each.change === "signature" && each.after;
    const sites = changed ? apartFrom(uses, callersOf(now, twinIn(now, changed), deadline)) : [];
    if (changed && sites.length > 0) broken.push({ name: changed.name, change: "signature", sites });
  }
  return broken;
}
