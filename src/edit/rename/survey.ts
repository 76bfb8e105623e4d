// Reads the workspace for a word. The index would not do: it knows nothing of strings, keywords and other file types.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Codebase } from "../../analysis/codebase.ts";
import type { Deadline } from "../../analysis/deadline.ts";
import { causeOf } from "../../errors.ts";
import { familyOf, languageOfPath } from "../../languages/catalog.ts";
import { TextFile } from "../text-file.ts";
import { occurrencesIn } from "./occurrences.ts";
import { Reader, type Reading } from "./readings.ts";
import { offsetsOf } from "./words.ts";

const MAX_SOURCE_BYTES = 64 << 20;
const MAX_OTHER_BYTES = 2 << 20;

export interface Survey {
  readings: Reading[];
  /** The first occurrence in each file that has no facts in this family. */
  elsewhere: { path: string; text: TextFile; start: number; isSource: boolean }[];
  /** Source of the family that could not be searched. */
  unread: { file: string; reason: string }[];
}

export interface SurveyOptions {
  word: string;
  family: string;
  paths: readonly string[];
  deadline: Deadline;
  /** Stands in for the disk. */
  texts?: ReadonlyMap<string, TextFile>;
}

export function survey(codebase: Codebase, { word, family, paths, deadline, texts }: SurveyOptions): Survey {
  const { snapshot } = codebase;
  const found: Survey = { readings: [], elsewhere: [], unread: [] };
  let reader: Reader | undefined;
  for (const path of paths) {
    if (deadline.isUp()) break;
    const isSource = familyOf(languageOfPath(path)?.name ?? "") === family;
    let text = texts?.get(path);
    try {
      const absolute = join(snapshot.root, path);
      if (!text && statSync(absolute).size > (isSource ? MAX_SOURCE_BYTES : MAX_OTHER_BYTES))
        throw new Error("too large");
      text ??= new TextFile(readFileSync(absolute));
    } catch (error) {
      if (isSource) found.unread.push({ file: path, reason: causeOf(error) });
      continue;
    }
    if (!text.data.includes(word)) continue;
    const file = isSource ? snapshot.source(path) : undefined;
    if (file) {
      reader ??= new Reader(codebase.resolverFor(file)!, word);
      for (const occurrence of occurrencesIn(file, text, word, family)) found.readings.push(...reader.read(occurrence));
    } else if (isSource || !text.isBinary) {
      const [start] = offsetsOf(text.data, word, family);
      if (start !== undefined) found.elsewhere.push({ path, text, start, isSource });
    }
  }
  return found;
}
