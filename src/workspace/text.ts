import { readFileSync, statSync } from "node:fs";
import { UserError, causeOf, isMissing } from "../errors.ts";

/** UTF-8, or UTF-16 where a byte order mark says so. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/** A file's text, or undefined if nothing is at `path`. Any other failure is a UserError. */
export function readText(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // Reading a pipe or a device might never end.
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
    return stats && decodeText(readFileSync(path));
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw new UserError(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}
