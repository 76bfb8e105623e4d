// The language of a script that has no extension.
import { closeSync, constants, openSync, readSync } from "node:fs";
import { LANGUAGES, type Language, extensionOf, languageOfPath } from "./catalog.ts";

/** As much of the line as Linux reads. */
const MAX_SHEBANG_BYTES = 256;

export const mayBeScript = (path: string) => extensionOf(path) === "" && !languageOfPath(path);

/** `#!/usr/bin/python3.11 -u` and `#!/usr/bin/env -S NODE_ENV=test npx tsx` */
function languageOfShebang(start: Buffer): Language | undefined {
  const line = /^\uFEFF?#!(.*)/.exec(start.toString("utf8", 0, MAX_SHEBANG_BYTES))?.[1];
  const programs = line
    ?.trim()
    .split(/\s+/)
    .map((word) => word.slice(word.lastIndexOf("/") + 1));
  const program = programs?.find((word) => !/^-|=|^(?:env|npx)$/.test(word))?.replace(/[\d.]+$/, "");
  return program ? LANGUAGES.find(({ interpreters }) => interpreters?.includes(program)) : undefined;
}

function startOf(path: string): Buffer {
  const start = Buffer.alloc(MAX_SHEBANG_BYTES);
  let descriptor;
  try {
    // Opening a named pipe must not wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return start.subarray(0, readSync(descriptor, start));
  } catch {
    // A file that cannot be read is not known to be a script.
    return start.subarray(0, 0);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** By its name, or else its first line. Without `bytes` that is read, and the path must be absolute. */
export const languageOfFile = (path: string, bytes?: Buffer): Language | undefined =>
  mayBeScript(path) ? languageOfShebang(bytes ?? startOf(path)) : languageOfPath(path);
