// What the model reads. Models learn from prose, and code's punctuation and run-together names would waste their tokens.
import { posix } from "node:path";
import { identifiersIn, wordsOf } from "../terms.ts";

/** Raise it with any change to what the model reads. */
export const PASSAGE_FORMAT = 1;
const MAX_CHARACTERS = 3000;
const MAX_WORDS = 100;

const asWords = (text: string) => identifiersIn(text.slice(0, MAX_CHARACTERS)).flatMap(wordsOf);

export const passageOfQuery = (query: string): string => asWords(query).join(" ");

/** The file's name, the chunk's, and then its words. Code repeats itself, so a word counts only the first two times. */
export function passageOf(path: string, name: string, content: string): string {
  const counts = new Map<string, number>();
  const words = asWords(content).filter((word) => counts.set(word, (counts.get(word) ?? 0) + 1).get(word)! <= 2);
  const title = [...asWords(posix.parse(path).name), ...asWords(name.split(".").slice(-2).join(" "))];
  return `${[...new Set(title)].join(" ")}: ${words.slice(0, MAX_WORDS).join(" ")}`;
}
