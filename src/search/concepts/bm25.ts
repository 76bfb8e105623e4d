// BM25 over chunks and over whole files, with statistics of the live files alone, so that history makes no difference.
import type { Collection, Shelf } from "../collection.ts";
import { MAX_COUNT, Place } from "../store/shard.ts";
import type { QueryTerm } from "./query.ts";

/** BM25's k1 and b. */
const SATURATION = { chunk: 1.2, file: 2 };
const LENGTH_NORMALISATION = 0.6;
/** A one-line declaration is not as much about its words as its length suggests. */
const MIN_RELATIVE_LENGTH = 0.3;
/** A word of a chunk's name counts as this many further mentions. */
const NAME_MENTIONS = 2;
/** What a variant of a word is worth in a name or path. In a body it would mostly be a false friend. */
const VARIANT_SHARE = 0.5;
const MIN_ABBREVIATION = 3;
const MAX_ENDING = 3;

/** Indexed by the numbers of a collection. */
export interface WordScores {
  chunks: Float32Array;
  files: Float32Array;
  /** The share of the query, by rarity, that is in a file's name, and that is only in its folders. */
  fileNames: Float32Array;
  folders: Float32Array;
  /** Every term that counted as one of the query's, with its worth. */
  matched: Map<string, number>;
  /** The worth of those of its words that occur anywhere. */
  whole: number;
}

/** Sums for one term, of which few are set. */
class Tally {
  readonly values: Float32Array;
  readonly touched: number[] = [];

  constructor(size: number) {
    this.values = new Float32Array(size);
  }

  add(index: number, amount: number): void {
    if (amount === 0) return;
    if (this.values[index] === 0) this.touched.push(index);
    this.values[index]! += amount;
  }

  /** BM25's inverse document frequency. */
  rarityAmong(count: number): number {
    let holders = 0;
    for (const index of this.touched) holders += Math.min(1, this.values[index]!);
    return Math.log(1 + (count - holders + 0.5) / (holders + 0.5));
  }

  drain(visit: (index: number, sum: number) => void): void {
    for (const index of this.touched.splice(0)) {
      visit(index, this.values[index]!);
      this.values[index] = 0;
    }
  }
}

/** The places of the term and of those that a stemmer misses: `auth` for "authentication", `logger` for "log". */
function variantsOn({ shard, columns: { terms } }: Shelf, { stem, word }: QueryTerm): number[] {
  const spellings = new Set([stem]);
  for (let length = MIN_ABBREVIATION; length <= (word?.length ?? 0); length++) spellings.add(word!.slice(0, length));
  const places = new Set([...spellings].map((each) => shard.seek(each)).filter((at) => spellings.has(terms[at]!)));
  if (word && stem.length >= MIN_ABBREVIATION) {
    for (let at = shard.seek(stem); terms[at]?.startsWith(stem); at++)
      if (terms[at]!.length <= stem.length + MAX_ENDING) places.add(at);
  }
  return [...places].sort((a, b) => a - b);
}

const saturated = (count: number, relativeLength: number, saturation: number) =>
  count / (count + saturation * (1 + LENGTH_NORMALISATION * (Math.max(MIN_RELATIVE_LENGTH, relativeLength) - 1)));

export function scoreWords(collection: Collection, terms: readonly QueryTerm[]): WordScores {
  const { shelves, chunkSlots, fileSlots, chunkCount, fileCount, termCount } = collection;
  const perFile = () => new Float32Array(fileSlots);
  const scores = { chunks: new Float32Array(chunkSlots), files: perFile(), fileNames: perFile(), folders: perFile() };
  const matched = new Map<string, number>();
  const [chunkLengths, fileLengths] = [new Int32Array(chunkSlots), new Int32Array(fileSlots)];
  for (const { columns, chunkBase, fileBase } of shelves) {
    chunkLengths.set(columns.chunkLengths, chunkBase);
    fileLengths.set(columns.fileLengths, fileBase);
  }
  const inChunks = new Tally(chunkSlots);
  const [inFiles, inFileNames, inFolders] = [new Tally(fileSlots), new Tally(fileSlots), new Tally(fileSlots)];

  /** Whether any live file has the term. */
  function tally({ columns, isLive, chunkBase, fileBase }: Shelf, place: number, share: number): boolean {
    let isFound = false;
    const { firstPostings, postingChunks, postingCounts, chunkFiles } = columns;
    for (let at = firstPostings[place]!; at < firstPostings[place + 1]!; at++) {
      const chunk = postingChunks[at]!;
      const file = chunkFiles[chunk]!;
      if (!isLive[file]) continue;
      isFound = true;
      const bits = postingCounts[at]!;
      const count = (share === 1 ? bits & MAX_COUNT : 0) + (bits & Place.name ? share * NAME_MENTIONS : 0);
      inChunks.add(chunkBase + chunk, count);
      inFiles.add(fileBase + file, count);
      if (bits & Place.fileName) inFileNames.add(fileBase + file, share);
      else if (bits & Place.folder) inFolders.add(fileBase + file, share);
    }
    return isFound;
  }

  let whole = 0;
  for (const term of terms) {
    const shares = new Map<string, number>();
    for (const shelf of shelves) {
      for (const place of variantsOn(shelf, term)) {
        const variant = shelf.columns.terms[place]!;
        const share = variant === term.stem ? 1 : VARIANT_SHARE;
        if (tally(shelf, place, share)) shares.set(variant, share);
      }
    }
    const worth = term.weight * inChunks.rarityAmong(chunkCount);
    const fileWorth = term.weight * inFiles.rarityAmong(fileCount);
    if (term.word && (inFiles.touched.length || inFileNames.touched.length || inFolders.touched.length)) whole += worth;
    for (const [variant, share] of shares) matched.set(variant, Math.max(matched.get(variant) ?? 0, share * worth));
    inChunks.drain((chunk, count) => {
      scores.chunks[chunk]! +=
        worth * saturated(count, (chunkLengths[chunk]! * chunkCount) / termCount, SATURATION.chunk);
    });
    inFiles.drain((file, count) => {
      scores.files[file]! +=
        fileWorth * saturated(count, (fileLengths[file]! * fileCount) / termCount, SATURATION.file);
    });
    inFileNames.drain((file, share) => (scores.fileNames[file]! += worth * Math.min(1, share)));
    inFolders.drain((file, share) => (scores.folders[file]! += worth * Math.min(1, share)));
  }
  whole ||= 1;
  for (const shares of [scores.fileNames, scores.folders])
    for (let file = 0; file < fileSlots; file++) shares[file] = Math.min(1, shares[file]! / whole);
  return { ...scores, matched, whole };
}
