// What read, edit and write share.
import { readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { shorten } from "../../analysis/describe.ts";
import type { AnchoredFile } from "../../edit/anchors.ts";
import { existingPlaceOf } from "../../edit/file-path.ts";
import { UserError, causeOf } from "../../errors.ts";
import { namesIn } from "../../index/cache-folder.ts";
import { languageOfFile } from "../../languages/shebang.ts";
import { didYouMean, nearestNames } from "../../analysis/suggest.ts";
import { existingPath } from "../../workspace/locate.ts";
import type { ToolContext } from "../framework/context.ts";

/** A file is held whole, several times over. */
export const MAX_FILE_BYTES = 128 << 20;

/** `path` is absolute. */
export const isSource = (path: string) => languageOfFile(path) !== undefined;

/** Loaded only when needed: a plain read takes neither the addon nor a resolver. */
export const loadStructure = () => import("./structure.ts");

/** The regular file that an argument names, with links resolved. */
export function findFile(context: ToolContext, written: string): { path: string; size: number } {
  const place = existingPlaceOf(written, context.cwd);
  let found;
  try {
    found = existingPath(place, written);
  } catch (error) {
    const [name, folder] = [basename(place), context.confined(dirname(place), written)];
    const others = namesIn(folder);
    throw new UserError(causeOf(error) + (others.includes(name) ? "" : didYouMean(nearestNames(name, others))));
  }
  if (!found.isFile) throw new UserError(`${written} is a folder.`);
  return { path: context.confined(found.path, written), size: statSync(found.path).size };
}

export function readBytes(path: string, written: string): Buffer {
  try {
    if (statSync(path).size > MAX_FILE_BYTES) throw new Error(`it has more than ${MAX_FILE_BYTES >> 20} MB. Use bash`);
    return readFileSync(path);
  } catch (error) {
    throw new UserError(`Cannot read ${written}: ${causeOf(error)}.`);
  }
}

/** `LINE:HASH|text`, with a long line's text ending in "…". */
export const clippedRow = (file: AnchoredFile, line: number, width: number) =>
  `${file.anchor(line)}|${shorten(file.text.line(line), width)}`;
