// Puts the evidence together: words, meaning, names, paths, and what a file is to the rest of the code.
import { posix } from "node:path";
import { type Collection, type Part, type Shelf, comparePaths, inDegreeOf, isAdmitted, pathOn } from "../collection.ts";
import { type Role, roleOf } from "../file-roles.ts";
import { Trait } from "../store/shard.ts";
import { isStopWord, stemOf, wordsOf } from "../terms.ts";
import { type WordScores, scoreWords } from "./bm25.ts";
import { type Query, parseQuery } from "./query.ts";

export const W = { chunk: 1, file: 1, fileName: 0.5, wholeFileName: 0.5, folder: 0.3, wholeName: 0.2, named: 1, type: 0.1, central: 0.2, meaning: 1, fileMeaning: 0.5, repeat: 0.5, floor: 0.4, member: 0.5, used: 0.01, mlex: 1, size: 0.01 };
const ROLE_FACTORS: Record<Role, number> = { product: 1, secondary: 0.7, prose: 0.7, example: 0.6, test: 0.5 };
const CANDIDATE_FILES = 60;
const HITS_PER_FILE = 3;
/** Below this cosine a chunk that has none of the query's words is no hit. */
const MIN_SIMILARITY = 0.25;

export interface ConceptHit<Owner extends Part> {
  shelf: Shelf<Owner>;
  chunk: number;
  score: number;
}

interface Candidate<Owner extends Part> {
  shelf: Shelf<Owner>;
  file: number;
  path: string;
  factor: number;
  score: number;
}

const byScore = (a: { score: number; path: string }, b: { score: number; path: string }) =>
  b.score - a.score || comparePaths(a.path, b.path);

function largest(values: Float32Array): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!;
  return most;
}

function scaleToBest(values: Float32Array): void {
  const best = largest(values);
  if (best > 0) for (let at = 0; at < values.length; at++) values[at]! /= best;
}

/** From 0 to 1 for the closest. Where there is no vector, as in a chunk just edited, the words stand in. */
function closenessOf(similarities: Float32Array, words: Float32Array): Float32Array {
  const best = largest(similarities);
  const floor = best * W.floor;
  const closeness = new Float32Array(words.length);
  for (let chunk = 0; chunk < words.length; chunk++) {
    const cosine = similarities[chunk]!;
    if (Number.isNaN(cosine)) closeness[chunk] = words[chunk]!;
    else if (cosine > floor && (words[chunk]! > 0 || cosine >= MIN_SIMILARITY)) closeness[chunk] = (cosine - floor) / (best - floor);
  }
  return closeness;
}

class Ranking<Owner extends Part> {
  readonly #query: Query;
  readonly words: WordScores;
  readonly #closeness: Float32Array | undefined;
  readonly #wantedRoles: Set<Role>;

  constructor(collection: Collection<Owner>, text: string, similarities?: Float32Array) {
    this.#query = parseQuery(text);
    this.words = scoreWords(collection, this.#query.terms);
    scaleToBest(this.words.chunks);
    scaleToBest(this.words.files);
    this.#closeness = similarities && closenessOf(similarities, this.words.chunks);
    this.#wantedRoles = rolesAskedFor(text);
  }

  #chunkEvidence(chunk: number): number {
    return W.chunk * (this.#closeness ? W.mlex : 1) * this.words.chunks[chunk]! + W.meaning * (this.#closeness?.[chunk] ?? 0);
  }

  #fileEvidence(file: number): number {
    const { files, fileNames, folders } = this.words;
    return W.file * files[file]! + W.fileName * fileNames[file]! + W.folder * folders[file]!;
  }

  #factorOf(role: Role): number {
    return this.#wantedRoles.has(role) ? 1 : ROLE_FACTORS[role];
  }

  /** The share of a name's words that the query has. */
  #shareOf(name: string): number {
    const words = wordsOf(name).filter((word) => !isStopWord(word));
    return words.filter((word) => this.words.matched.has(stemOf(word))).length / (words.length || 1);
  }

  /** The files worth a closer look, by what costs little to know. */
  candidates(shelves: readonly Shelf<Owner>[]): Candidate<Owner>[] {
    const found = [];
    for (const shelf of shelves) {
      const { firstChunks, paths } = shelf.columns;
      for (let file = 0; file < paths.length; file++) {
        let best = 0;
        for (let chunk = firstChunks[file]!; chunk < firstChunks[file + 1]!; chunk++)
          best = Math.max(best, this.#chunkEvidence(shelf.chunkBase + chunk));
        const score = best + this.#fileEvidence(shelf.fileBase + file);
        if (score > 0 && isAdmitted(shelf, file)) found.push({ shelf, file, score, path: pathOn(shelf, file) });
      }
    }
    const kept: Candidate<Owner>[] = [];
    // A factor only lowers a score, so once enough are above the next one's, the rest need no look.
    for (const each of found.sort(byScore)) {
      if (kept.length >= CANDIDATE_FILES && each.score < kept[CANDIDATE_FILES - 1]!.score) break;
      const factor = this.#factorOf(roleOf(each.shelf.part, each.shelf.columns.paths[each.file]!));
      kept.push({ ...each, factor, score: each.score * factor });
      if (kept.length >= CANDIDATE_FILES) kept.sort(byScore).length = CANDIDATE_FILES;
    }
    return kept;
  }

  #symbolEvidence(shelf: Shelf, symbol: number): number {
    const { names, foldedNames, symbolTraits, owners } = shelf.columns;
    const traits = symbolTraits[symbol]!;
    const isNamed = [foldedNames[symbol]!, (owners[symbol]!.split(".").at(-1)!.toLowerCase().replaceAll("_", "") + foldedNames[symbol]!)].some((name) => this.#query.names.has(name));
    const share = this.#shareOf(names[symbol]!);
    const standing = traits & (Trait.variable | Trait.declaration) || (traits & Trait.member && !(traits & Trait.type)) ? W.member : 1;
    return standing * (W.named * Number(isNamed) + W.wholeName * share) + (traits & Trait.type ? W.type * share : 0) + W.used * Math.log1p(inDegreeOf(shelf, symbol)) * share;
  }

  hitsIn({ shelf, file, path, factor }: Candidate<Owner>) {
    const { firstChunks, firstSymbols, chunkSymbols, chunkTraits, symbolTraits } = shelf.columns;
    const [first, end] = [firstChunks[file]!, firstChunks[file + 1]!];
    let inDegree = 0;
    for (let symbol = firstSymbols[file]!; symbol < firstSymbols[file + 1]!; symbol++)
      if (!(symbolTraits[symbol]! & (Trait.member | Trait.variable))) inDegree += inDegreeOf(shelf, symbol);
    const nearest = [...(this.#closeness?.subarray(shelf.chunkBase + first, shelf.chunkBase + end) ?? [])].sort((a, b) => b - a).slice(0, 3);
    const shared =
      this.#fileEvidence(shelf.fileBase + file) +
      W.wholeFileName * this.#shareOf(moduleNameOf(path)) ** 2 +
      (W.fileMeaning * nearest.reduce((sum, each) => sum + each, 0)) / (nearest.length || 1);
    const boost = 1 + W.central * Math.log1p(inDegree) / 5 + W.size * Math.log(end - first);

    const hits = [];
    for (let chunk = first; chunk < end; chunk++) {
      const own = this.#chunkEvidence(shelf.chunkBase + chunk);
      if (own === 0 && chunk > first) continue;
      const symbol = chunkSymbols[chunk]!;
      const score = shared + own + (symbol < 0 ? 0 : this.#symbolEvidence(shelf, symbol));
      const ownFactor = chunkTraits[chunk]! & Trait.test ? this.#factorOf("test") : factor;
      hits.push({ shelf, chunk, path, symbol, own, score: score * boost * ownFactor });
    }
    const seen = new Set<number>();
    return hits
      .sort(byScore)
      .filter(({ symbol, own }, rank) => (own > 0 || rank === 0) && (symbol < 0 || seen.size < seen.add(symbol).size))
      .slice(0, HITS_PER_FILE)
      .map((hit, rank) => ({ ...hit, score: hit.score * W.repeat ** rank }));
  }
}

/** A file such as `index.js` goes by its folder. */
function moduleNameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return /^(?:index|mod|__init__)$/.test(name) ? posix.basename(dir) : name;
}

function rolesAskedFor(text: string): Set<Role> {
  const cues: [Role, RegExp][] = [
    ["test", /\b(?:test(?:s|ed|ing)?|specs?)\b/i],
    ["example", /\b(?:examples?|benchmarks?|demos?)\b/i],
    ["prose", /\b(?:docs|document(?:ation|ed)|readme|changelog)\b/i],
  ];
  return new Set(cues.flatMap(([role, cue]) => (cue.test(text) ? role : [])));
}

/** The best chunks first. `similarities` has the cosine of each chunk of the collection, or NaN if it has no vector. */
export function rankConcepts<Owner extends Part>(collection: Collection<Owner>, query: string, similarities?: Float32Array) {
  const ranking = new Ranking(collection, query, similarities);
  const hits: ConceptHit<Owner>[] = ranking.candidates(collection.shelves).flatMap((each) => ranking.hitsIn(each)).sort(byScore);
  return { hits, matched: ranking.words.matched };
}
