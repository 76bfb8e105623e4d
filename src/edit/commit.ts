// Writes edits and tells the snapshots of them, so that the anchors of untouched lines stay usable.
import { existingPath } from "../workspace/locate.ts";
import type { AnchoredFile, Anchors } from "./anchors.ts";
import { type LineMap, followSplices } from "./follow-lines.ts";
import type { LineRange } from "./new-lines.ts";
import type { Splice, TextFile } from "./text-file.ts";
import { writeFiles } from "./write-files.ts";

export interface Revision {
  file: AnchoredFile;
  before: TextFile;
  after: TextFile;
  map: LineMap;
  moveTo?: string | undefined;
}

/** The `claimed` lines lose their anchors: which of them is which of the new ones would be a guess. */
export function revise(file: AnchoredFile, splices: readonly Splice[], claimed: readonly LineRange[] = []): Revision {
  const before = file.text;
  const after = before.spliced(splices);
  const map = followSplices(before, after, splices);
  for (const { first, last } of claimed) map.fill(0, first, last + 1);
  return { file, before, after, map };
}

/** Within the store's "edits" lock. */
export function commit(anchors: Anchors, revisions: readonly Revision[]): void {
  writeFiles(
    revisions.map(({ file, before, after, moveTo }) => {
      return { path: file.path, before: before.bytes, after: after.bytes, moveTo };
    }),
  );
  for (const { file, after, map } of revisions) file.recordEdit(after, map);
  const moved = revisions.flatMap(({ file, moveTo }) => (moveTo === undefined ? [] : file.path));
  anchors.recordWritten(
    revisions.flatMap(({ file, moveTo }) => (moveTo === undefined ? file : [])),
    moved,
  );
}

export interface SplicedFile {
  /** Absolute. */
  path: string;
  /** The content that the splices are for. If the file no longer has it, nothing is written. */
  before: TextFile;
  splices: readonly Splice[];
  /** An absolute path that the file takes as well, which must be free. */
  moveTo?: { path: string } | undefined;
}

/** Changes all of the files or none. Throws a UserError in the second case. */
export function commitSplices(anchors: Anchors, files: readonly SplicedFile[]): Revision[] {
  return anchors.store.exclusively("edits", () => {
    const revisions = files.map(({ path, before, splices, moveTo }) => ({
      ...revise(anchors.open(existingPath(path).path, before.bytes), splices),
      moveTo: moveTo?.path,
    }));
    commit(anchors, revisions);
    return revisions;
  });
}
