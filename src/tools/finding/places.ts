// The folder that grep or find looks in, and what to say about the parts that they pass over.
import { join } from "node:path";
import * as Type from "typebox";
import { type Entries, IGNORED, VERSION_CONTROL, entriesOf } from "../../search/text/entries.ts";
import type { Skipped, WalkOptions } from "../../workspace/workspace.ts";
import type { Target, ToolContext } from "../framework/context.ts";
import { notesOnSkipped } from "../framework/list.ts";

export const LINK = "symbolic link";
export const SPECIAL_FILE = "not a regular file";
const USUAL_REASONS = new Set([IGNORED, VERSION_CONTROL, LINK, SPECIAL_FILE, "binary"]);

/** Pi's own tools take any number, so ours do too. */
export const looseNumber = () => Type.Optional(Type.Number());
export const atLeast = (least: number, value: number) => Math.max(least, Math.floor(value));

export interface Place extends Entries {
  /** Absolute. */
  folder: string;
  /** Turns a path relative to the folder into the one for the answer. */
  display: (path: string) => string;
}

export async function placeOf(context: ToolContext, target: Target, options: WalkOptions): Promise<Place> {
  const { workspace, scope, display } = target;
  return {
    ...(await entriesOf(workspace, { ...options, scope, cancel: context.cancel })),
    folder: join(workspace.root, scope),
    display: (path) => display(scope ? `${scope}/${path}` : path),
  };
}

/** What every search leaves out is named only where it may explain the answer: if that is empty, or `matters`. */
export function notesOnPassedOver(
  skipped: readonly Skipped[],
  display: (path: string) => string,
  isEmpty: boolean,
  matters: (skip: Skipped) => boolean,
): string[] {
  const named = skipped.filter((skip) => isEmpty || !USUAL_REASONS.has(skip.reason) || matters(skip));
  const depthOf = ({ file }: Skipped) => file.split("/").length - (file.endsWith("/") ? 1.5 : 0);
  const notes = notesOnSkipped(
    named.sort((a, b) => depthOf(a) - depthOf(b)),
    display,
  );
  if (named.some(({ reason }) => reason === IGNORED)) notes.push("To search what is ignored, give it as the path.");
  return notes;
}
