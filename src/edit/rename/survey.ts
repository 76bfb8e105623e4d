// Reads the workspace for a word. The index would not do: it knows nothing of strings, keywords and other file types.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Codebase } from "../../analysis/codebase.ts";
import type { Deadline } from "../../analysis/deadline.ts";
import { causeOf } from "../../errors.ts";
import { templateSpellingOf } from "../../languages/formats/components.ts";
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
  /** The first place in each template that writes it otherwise, as `my-button` or `$store`. */
  respelled: { path: string; text: TextFile; start: number }[];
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
  const found: Survey = { readings: [], elsewhere: [], respelled: [], unread: [] };
  let reader: Reader | undefined;
  for (const path of paths) {
    if (deadline.isUp()) break;
    const isSource = snapshot.familyAt(path) === family;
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
    const spelling = templateSpellingOf(word, snapshot.files.languageAt(path)?.name);
    const [respelled] = isSource && spelling ? offsetsOf(text.data, spelling, family) : [];
    if (respelled !== undefined) found.respelled.push({ path, text, start: respelled });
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
