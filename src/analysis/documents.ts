// The keys, headings and tables of data and prose files, which the index does not hold.
import { join } from "node:path";
import { MAX_DOCUMENT_BYTES, anySource } from "../index/documents.ts";
import type { Definition, SourceFile } from "../native/facts/index.ts";
import { SourceText } from "../workspace/source-text.ts";
import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";
import { qualifiedName } from "./naming.ts";

/** A key or heading may itself hold dots, so names are compared step by step. Quotes and a heading's last `#` do not count. */
const stepsOf = (name: string) =>
  name
    .replace(/["'`]| #+(?=\.|$)/g, "")
    .split(".")
    .filter(Boolean);

/** Those whose qualified name is the steps, or failing that ends in them. */
function definitionsIn(codebase: Codebase, file: SourceFile, wanted: readonly string[]): Definition[] {
  const ending = `.${wanted.join(".")}`;
  const fitting = file.definitions.flatMap((definition) => {
    const own = stepsOf(definition.name);
    if (own.at(-1) !== wanted.at(-1) || own.length > wanted.length) return [];
    const steps = stepsOf(qualifiedName(codebase, definition));
    return `.${steps.join(".")}`.endsWith(ending) ? { definition, depth: steps.length } : [];
  });
  const whole = fitting.filter(({ depth }) => depth === wanted.length);
  return (whole.length > 0 ? whole : fitting).map(({ definition }) => definition).sort((a, b) => a.start - b.start);
}

function mayHold(path: string, words: readonly string[]): boolean {
  try {
    const { bytes } = SourceText.read(path, MAX_DOCUMENT_BYTES);
    return words.every((word) => bytes.includes(word));
  } catch {
    return false;
  }
}

/** Of several documents, only those whose text holds the names are parsed. */
export function findInDocuments(
  codebase: Codebase,
  paths: readonly string[],
  names: readonly string[],
  deadline: Deadline = NEVER,
): Definition[] {
  const { snapshot } = codebase;
  const wanted = stepsOf(names.join("."));
  return paths.flatMap((path) => {
    if (wanted.length === 0 || deadline.isUp()) return [];
    const file = (paths.length === 1 || mayHold(join(snapshot.root, path), wanted)) && anySource(snapshot, path);
    return file ? definitionsIn(codebase, file, wanted) : [];
  });
}
