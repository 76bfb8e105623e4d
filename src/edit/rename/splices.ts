// From the readings that are renamed to the changes of text.
import { UserError } from "../../errors.ts";
import { unencodable } from "../encodings.ts";
import type { Splice, TextFile } from "../text-file.ts";
import type { Occurrence } from "./occurrences.ts";
import type { Reading } from "./readings.ts";

export interface RenamedFile {
  /** Relative to the root. */
  path: string;
  before: TextFile;
  after: TextFile;
  splices: Splice[];
  /** Where the new word stands in `after`, and whether the facts knew the old one there. */
  written: Map<number, { hadFacts: boolean }>;
  /** Where the file's name is bound to that of its class. */
  newPath?: string | undefined;
}

function spliceFor(occurrence: Occurrence, sides: readonly Reading["side"][], old: string, word: string) {
  const { start, text, within } = occurrence;
  const end = start + Buffer.byteLength(old);
  if (sides.length > 1 || !sides[0]) return { start, end, text: word, at: 0 };
  // Only one side of a shorthand changes, so it is written out: `{ a }` becomes `{ a: b }` or `{ b: a }`.
  const whole = within.shorthand!;
  const [key, value] = sides[0] === "key" ? [word, old] : [old, word];
  const head = `${key}: ${text.slice(whole.start, start)}`;
  return {
    start: whole.start,
    end: whole.end,
    text: head + value,
    at: sides[0] === "key" ? 0 : Buffer.byteLength(head),
  };
}

/** `readings` are in the order of their files and positions. */
export function renamedFiles(readings: readonly Reading[], old: string, word: string): RenamedFile[] {
  const byFile = new Map<string, Map<Occurrence, Reading["side"][]>>();
  for (const { occurrence, side } of readings) {
    const inFile = byFile.get(occurrence.file.path) ?? new Map<Occurrence, Reading["side"][]>();
    byFile.set(occurrence.file.path, inFile.set(occurrence, [...(inFile.get(occurrence) ?? []), side]));
  }
  return [...byFile].map(([path, occurrences]) => {
    const before = [...occurrences.keys()][0]!.text;
    if (unencodable(word, before.encoding)) throw new UserError(`The encoding of ${path} cannot hold "${word}".`);
    const splices: Splice[] = [];
    const written: RenamedFile["written"] = new Map();
    let shift = 0;
    for (const [occurrence, sides] of occurrences) {
      const { at, ...splice } = spliceFor(occurrence, sides, old, word);
      const hadFacts = occurrence.definitions.length + occurrence.expressions.length > 0 && !occurrence.within.keyword;
      splices.push(splice);
      written.set(splice.start + shift + at, { hadFacts });
      shift += Buffer.byteLength(splice.text) - (splice.end - splice.start);
    }
    return { path, before, after: before.spliced(splices), splices, written };
  });
}
