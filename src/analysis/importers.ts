// The imports that load a file.
import { familyOf, languageOfPath } from "../languages/catalog.ts";
import type { SourceFile } from "../native/facts/index.ts";
import { type Import, importsOf } from "../resolve/imports.ts";
import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";

export interface Importer {
  file: SourceFile;
  entry: Import;
  /** Which of the wanted files it loads. */
  loads: string[];
}

const familyAt = (path: string) => familyOf(languageOfPath(path)?.name ?? "");

/** In order of path and position. A file's import of itself does not count. `among` limits who is asked. */
export function importersOf(
  codebase: Codebase,
  paths: readonly string[],
  deadline: Deadline = NEVER,
  among?: (path: string) => boolean,
): Importer[] {
  const wanted = new Set(paths);
  const families = new Set(paths.map(familyAt));
  const found: Importer[] = [];
  for (const path of codebase.snapshot.files.sources) {
    if (!families.has(undefined) && !families.has(familyAt(path))) continue;
    if (among && !among(path)) continue;
    if (deadline.isUp()) break;
    const file = codebase.snapshot.source(path);
    const resolver = file && codebase.resolverFor(file);
    for (const entry of resolver ? importsOf(file) : []) {
      const loads = resolver!.imports.filesOf(entry).filter((each) => wanted.has(each) && each !== path);
      if (loads.length > 0) found.push({ file: file!, entry, loads });
    }
  }
  return found;
}
