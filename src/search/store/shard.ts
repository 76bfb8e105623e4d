// What search knows of some files, in columns. A shard never changes; a file that does goes into a new one.

/** What is said of a chunk or symbol besides its kind. */
export const Trait = { test: 1, declaration: 2, member: 4, variable: 8, type: 16 } as const;

export interface ShardColumns {
  // A row for each file. Its chunks, symbols and used names end where those of the next begin.
  paths: string[];
  /** Empty if we do not parse it. */
  languages: string[];
  /** Why it has no chunks, if that is worth telling. */
  refusals: string[];
  fingerprints: Float64Array;
  sizes: Int32Array;
  fileLengths: Int32Array;
  firstChunks: Int32Array;
  firstSymbols: Int32Array;
  firstUses: Int32Array;

  // A row for each chunk. Lengths count terms.
  chunkFiles: Int32Array;
  /** The symbol that it is part of, or -1. */
  chunkSymbols: Int32Array;
  chunkTraits: Uint8Array;
  startLines: Int32Array;
  endLines: Int32Array;
  chunkLengths: Int32Array;
  /** The same wherever the model would read the same. */
  contentKeys: Float64Array;

  // A row for each symbol.
  /** In lower case and without separators. */
  foldedNames: string[];
  names: string[];
  owners: string[];
  kinds: Uint8Array;
  symbolTraits: Uint8Array;
  symbolFiles: Int32Array;
  /** Its id among the definitions of its file. */
  definitions: Int32Array;
  nameHashes: Int32Array;

  /** The hashes of the names that each file calls, imports or uses as a type. */
  uses: Int32Array;

  // The inverted index: sorted terms, each with its postings in the order of the chunks.
  terms: string[];
  firstPostings: Int32Array;
  postingChunks: Int32Array;
  /** How often the chunk has the term, up to `MAX_COUNT`, and above that bits for where else it is. */
  postingCounts: Uint8Array;
}

export const MAX_COUNT = 31;
/** In the chunk's own name; in its file's name or folders, which is said on the file's first chunk. */
export const Place = { name: 32, fileName: 64, folder: 128 } as const;

export class Shard {
  readonly columns: ShardColumns;
  /** Of its files' text. */
  readonly byteLength: number;
  #places: Map<string, number> | undefined;

  constructor(columns: ShardColumns) {
    this.columns = columns;
    this.byteLength = columns.sizes.reduce((sum, size) => sum + size, 0);
  }

  byteLengthAt(place: number): number {
    return this.columns.sizes[place]!;
  }

  placeOf(path: string): number | undefined {
    return (this.#places ??= new Map(this.columns.paths.map((each, place) => [each, place]))).get(path);
  }

  /** The place of the first term that is not before `term`. */
  seek(term: string): number {
    const { terms } = this.columns;
    let [low, high] = [0, terms.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (terms[middle]! < term) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
