// Where a name may be written that the index does not know of: in files that were refused or parsed only in part.
import { join } from "node:path";
import type { Snapshot } from "../index/snapshot.ts";
import { hasReferences } from "../languages/catalog.ts";
import { SourceText } from "../workspace/source-text.ts";
import type { Skipped } from "../workspace/workspace.ts";
import { refusalOf } from "./coverage.ts";

export interface BlindSpots {
  /** Refused files that hold one of the names, or could not be searched for it. */
  refused: Skipped[];
  /** Where a name stands in a file with syntax errors, and the facts lack it. */
  lost: { file: string; line: number }[];
  /** How many files with syntax errors were not searched. */
  unchecked: number;
}

/** Text that one question may search. */
const MAX_SEARCHED_BYTES = 4 << 20;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!\s*(?:define|if))|["'])/;

const flawedFiles = new WeakMap<Snapshot, { refused: string[]; partial: string[] }>();

export function flawsOf(snapshot: Snapshot) {
  let flaws = flawedFiles.get(snapshot);
  if (flaws) return flaws;
  flawedFiles.set(snapshot, (flaws = { refused: [], partial: [] }));
  snapshot.forEachSummary((path, { status, hasSyntaxErrors }) => {
    if (status !== "parsed") flaws.refused.push(path);
    else if (hasSyntaxErrors) flaws.partial.push(path);
  });
  return flaws;
}

/** `families` limits the search to those languages; by default it covers all that are resolved. */
export function blindSpotsFor(
  snapshot: Snapshot,
  names: readonly string[],
  families?: ReadonlySet<string | undefined>,
): BlindSpots {
  const isRelevant = (path: string) => {
    const language = snapshot.files.languageAt(path);
    return hasReferences(language) && (families?.has(language!.family) ?? true);
  };
  let allowance = MAX_SEARCHED_BYTES;
  const read = (path: string) => {
    try {
      const text = allowance > 0 ? SourceText.read(join(snapshot.root, path), allowance) : undefined;
      allowance -= Math.max(text?.bytes.length ?? 0, MAX_SEARCHED_BYTES / 200);
      return text;
    } catch {
      return undefined;
    }
  };
  const { refused, partial } = flawsOf(snapshot);
  const spots: BlindSpots = { refused: [], lost: [], unchecked: 0 };
  for (const file of refused.filter(isRelevant)) {
    const text = read(file);
    if (!text || names.some((name) => wordsIn(text, name).length > 0))
      spots.refused.push({ file, reason: refusalOf(snapshot.slab(file)!)! });
  }
  if (partial.length === 0) return spots;

  const mentioning = new Set(names.flatMap((name) => snapshot.pathsWith(name, "mentioned")));
  const broken = partial.filter(isRelevant).sort((a, b) => Number(mentioning.has(b)) - Number(mentioning.has(a)));
  for (const file of broken) {
    const text = read(file);
    if (!text) spots.unchecked++;
    else
      for (const name of names)
        spots.lost.push(...lostLines(snapshot, file, text, name).map((line) => ({ file, line })));
  }
  return spots;
}

function wordsIn({ bytes }: SourceText, name: string): number[] {
  const isWordAt = (at: number) => /\w/.test(String.fromCharCode(bytes[at] ?? 0));
  const length = Buffer.byteLength(name);
  const offsets: number[] = [];
  for (let at = length > 0 ? bytes.indexOf(name) : -1; at >= 0; at = bytes.indexOf(name, at + length)) {
    if (!isWordAt(at - 1) && !isWordAt(at + length)) offsets.push(at);
  }
  return offsets;
}

function lostLines(snapshot: Snapshot, path: string, text: SourceText, name: string): number[] {
  const offsets = wordsIn(text, name);
  const file = offsets.length > 0 ? snapshot.source(path) : undefined;
  if (!file) return [];
  const facts = [
    ...file.expressions(["name", "member"], name),
    ...file.definitions.filter((each) => each.name === name),
  ];
  const known = new Set(facts.map(({ line }) => line));
  const firstError = file.slab.errorLines[0]!;
  const lines = offsets.flatMap((offset) => {
    const line = file.slab.lineAt(offset);
    const before = text.bytes.toString("utf8", text.lineAround(offset).start, offset);
    return line < firstError || known.has(line) || COMMENT.test(before) ? [] : line;
  });
  return [...new Set(lines)];
}
