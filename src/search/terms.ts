// The words that search compares: identifiers split at case changes and underscores, in lower case, and stemmed.
import { stemmer } from "stemmer";

const IDENTIFIER = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*/gu;
/** `HTTPServer2` is `HTTP` and `Server2`, but `URLs` is one word. Scripts without spaces go by the character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{Lo}\p{Lm}\p{M}])+)\p{N}*|\p{N}+/gu;
/** A longer run is a hash or encoded data. */
const MAX_IDENTIFIER_LENGTH = 100;
const MAX_STEMS_KEPT = 50_000;

/** They carry a sentence and not its subject. */
const STOP_WORDS = new Set(
  `a about an and any are as at be been by can do does for from how i if in into is it its of on or our so that the
  their them then there these they this to via was we were what when where which who why will with would you`.split(
    /\s+/,
  ),
);

export const identifiersIn = (text: string): string[] =>
  (text.normalize().match(IDENTIFIER) ?? []).filter(({ length }) => length <= MAX_IDENTIFIER_LENGTH);

/** In lower case. */
export const wordsOf = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

export const isStopWord = (word: string): boolean => STOP_WORDS.has(word);

const stems = new Map<string, string>();

export function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem !== undefined) return stem;
  if (stems.size >= MAX_STEMS_KEPT) stems.clear();
  stems.set(word, (stem = stemmer(word)));
  return stem;
}

/** Each two neighbours as one word, so that `WebSocket`, `websocket` and "web socket" find each other. */
export const joinedPairs = (words: readonly string[]): string[] => words.slice(1).map((word, at) => words[at]! + word);

export function termsOfIdentifier(identifier: string): string[] {
  const words = wordsOf(identifier);
  return [...words.filter((word) => !isStopWord(word)), ...joinedPairs(words)].map(stemOf);
}

/** For code, prose and queries alike, with repeats. */
export const termsOf = (text: string): string[] => identifiersIn(text).flatMap(termsOfIdentifier);

/** The same for `parseURL`, `parse_url` and "Parse Url". A name of signs alone, such as `<=>`, stays as it is. */
export const foldName = (name: string): string => name.toLowerCase().replace(/[\s_$@#?!-]/g, "") || name;
