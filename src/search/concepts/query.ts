// A question as the terms to look for.
import { foldName, identifiersIn, isStopWord, joinedPairs, stemOf, wordsOf } from "../terms.ts";

export interface QueryTerm {
  stem: string;
  weight: number;
  /** The word as it was written, which code may abbreviate. None for two words joined. */
  word?: string;
}

export interface Query {
  terms: QueryTerm[];
  /** Folded: whatever is written like a name, and the whole query. */
  names: Set<string>;
}

const PAIR_WEIGHT = 0.5;

export function parseQuery(text: string): Query {
  const identifiers = identifiersIn(text);
  const words = identifiers.flatMap(wordsOf);
  const terms = new Map<string, QueryTerm>();
  for (const stem of joinedPairs(words).map(stemOf)) terms.set(stem, { stem, weight: PAIR_WEIGHT });
  for (const word of words) if (!isStopWord(word)) terms.set(stemOf(word), { stem: stemOf(word), weight: 1, word });
  const isName = (identifier: string, at: number) =>
    wordsOf(identifier).length > 1 || (at > 0 && /^\p{Lu}\p{Ll}/u.test(identifier));
  return {
    terms: [...terms.values()],
    names: new Set([identifiers.join(""), ...identifiers.filter(isName)].map(foldName)),
  };
}
