// What speaks for a chunk or a file as the answer to one query. Each kind of evidence runs from 0 to 1 before its weight.
import { posix } from "node:path";
import type { Collection, Shelf } from "../collection.ts";
import { Trait } from "../store/shard.ts";
import { foldName, isStopWord, stemOf, wordsOf } from "../terms.ts";
import { type WordScores, scoreWords } from "./bm25.ts";
import { parseQuery } from "./query.ts";

export const WEIGHT = {
  /** BM25, as a share of the best. */
  chunkWords: 1.6,
  fileWords: 1,
  /** The cosine with the query, as a share of the best: of a chunk, and of a file's closest few. */
  chunkMeaning: 1,
  fileMeaning: 1.2,
  /** How much of the query a path has, and how much of a file's name the query has. */
  queryInFileName: 0.9,
  queryInFolders: 0.6,
  fileNameInQuery: 0.9,
  /** The query spells a symbol's name, or has its words. Both grow with how much of the query that is. */
  symbolNamed: 1.6,
  symbolWords: 0.2,
  typeWords: 0.2,
};
/** For the name of a member, a variable or a mere declaration. */
const MINOR_SYMBOL_FACTOR = 0.5;
const CLOSEST_CHUNKS = 3;
/** Below this cosine a chunk that has none of the query's words is no hit. */
const MIN_SIMILARITY = 0.25;
/** The less of the query the best chunk has, the more meaning counts: at this share, just its weight. */
const USUAL_COVERAGE = 0.6;
const MIN_COVERAGE = 0.2;

function largest(values: Float32Array): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!;
  return most;
}

/** Gives what the best was. */
function scaleToBest(values: Float32Array): number {
  const best = largest(values);
  if (best > 0) for (let at = 0; at < values.length; at++) values[at]! /= best;
  return best;
}

/** Where there is no vector, as for a chunk just edited, the words stand in. */
function closenessOf(similarities: Float32Array, words: Float32Array, trust: number): Float32Array {
  const best = largest(similarities);
  const closeness = new Float32Array(words.length);
  for (let chunk = 0; chunk < words.length; chunk++) {
    const cosine = similarities[chunk]!;
    if (Number.isNaN(cosine)) closeness[chunk] = trust * words[chunk]!;
    else if (cosine > (words[chunk]! > 0 ? 0 : MIN_SIMILARITY)) closeness[chunk] = (trust * cosine) / best;
  }
  return closeness;
}

/** A file such as `index.js` goes by its folder. */
function moduleNameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return /^(?:index|mod|__init__)$/.test(name) ? posix.basename(dir) : name;
}

/** Chunks and files are given by their numbers in the collection. */
export class Evidence {
  readonly words: WordScores;
  readonly #names: ReadonlySet<string>;
  readonly #closeness: Float32Array | undefined;

  constructor(collection: Collection, query: string, similarities?: Float32Array) {
    const { terms, names } = parseQuery(query);
    this.#names = names;
    this.words = scoreWords(collection, terms);
    scaleToBest(this.words.files);
    const coverage = scaleToBest(this.words.chunks) / this.words.whole;
    const trust = USUAL_COVERAGE / Math.max(MIN_COVERAGE, Math.min(1, coverage));
    this.#closeness = similarities && closenessOf(similarities, this.words.chunks, trust);
  }

  ofChunk(chunk: number): number {
    return WEIGHT.chunkWords * this.words.chunks[chunk]! + WEIGHT.chunkMeaning * (this.#closeness?.[chunk] ?? 0);
  }

  ofFile(file: number): number {
    const { files, fileNames, folders } = this.words;
    return (
      WEIGHT.fileWords * files[file]! +
      WEIGHT.queryInFileName * fileNames[file]! +
      WEIGHT.queryInFolders * folders[file]!
    );
  }

  /** What costs too much to work out for every file. Its chunks are those from `first` up to `end`. */
  ofCandidate(path: string, first: number, end: number): number {
    const closest = this.#closeness?.slice(first, end).sort().slice(-CLOSEST_CHUNKS) ?? Float32Array.of(0);
    const meaning = closest.reduce((sum, each) => sum + each, 0) / closest.length;
    return WEIGHT.fileNameInQuery * this.#overlapWith(moduleNameOf(path)).ofName ** 2 + WEIGHT.fileMeaning * meaning;
  }

  ofSymbol({ columns }: Shelf, symbol: number): number {
    const [folded, traits] = [columns.foldedNames[symbol]!, columns.symbolTraits[symbol]!];
    const owner = foldName(columns.owners[symbol]!.split(".").at(-1)!);
    const isNamed = this.#names.has(folded) || this.#names.has(owner + folded);
    const { ofName, ofQuery } = this.#overlapWith(columns.names[symbol]!);
    const named = ofQuery * (WEIGHT.symbolNamed * Number(isNamed) + WEIGHT.symbolWords * ofName);
    if (traits & Trait.type && !(traits & Trait.declaration)) return named + WEIGHT.typeWords * ofName;
    return traits & (Trait.member | Trait.variable | Trait.declaration) ? MINOR_SYMBOL_FACTOR * named : named;
  }

  /** The words in common, as a share of the name's and, by rarity, of the query's. */
  #overlapWith(name: string): { ofName: number; ofQuery: number } {
    const { matched, whole } = this.words;
    const words = wordsOf(name).filter((word) => !isStopWord(word));
    const worths = words.flatMap((word) => matched.get(stemOf(word)) ?? []);
    const worth = worths.reduce((sum, each) => sum + each, 0);
    return { ofName: worths.length / (words.length || 1), ofQuery: Math.min(1, worth / whole) };
  }
}
