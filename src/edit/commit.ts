// Writes edits and tells the snapshots of them, so that the anchors of untouched lines stay usable.
import { realpathSync } from "node:fs";
import type { AnchoredFile, Anchors } from "./anchors.ts";
import { type LineMap, followSplices } from "./follow-lines.ts";
import type { Splice, TextFile } from "./text-file.ts";
import { writeFiles } from "./write-files.ts";

export interface Revision {
  file: AnchoredFile;
  before: TextFile;
  after: TextFile;
  map: LineMap;
}

export function revise(file: AnchoredFile, splices: readonly Splice[]): Revision {
  const before = file.text;
  const after = before.spliced(splices);
  return { file, before, after, map: followSplices(before, after, splices) };
}

/** Within the store's "edits" lock. */
export function commit(anchors: Anchors, revisions: readonly Revision[]): void {
  writeFiles(revisions.map(({ file, before, after }) => ({ path: file.path, before: before.bytes, after: after.bytes })));
  for (const { file, after, map } of revisions) file.recordEdit(after, map);
  anchors.recordWritten(revisions.map(({ file }) => file));
}

export interface SplicedFile {
  /** Absolute. */
  path: string;
  /** The content that the splices are for. If the file no longer has it, nothing is written. */
  before: TextFile;
  splices: readonly Splice[];
}

/** Changes all of the files or none. Throws a UserError in the second case. */
export function commitSplices(anchors: Anchors, files: readonly SplicedFile[]): Revision[] {
  return anchors.store.exclusively("edits", () => {
    const revisions = files.map(({ path, before, splices }) =>
      revise(anchors.open(realpathSync.native(path), before.bytes), splices),
    );
    commit(anchors, revisions);
    return revisions;
  });
}
