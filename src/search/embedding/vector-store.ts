// The vectors of a workspace's chunks, by their content, so that an edit or a branch switch leaves the others alone.
import type { LiveShard } from "../store/search-index.ts";
import type { Shard } from "../store/shard.ts";
import { TableFiles, hasTableFiles } from "../store/table-files.ts";
import type { Embedder } from "./embedder.ts";
import { PASSAGE_FORMAT } from "./passage.ts";

const EXTENSION = ".vectors";
const MAX_BLOCKS = 8;
/** Vectors of other branches stay until they outnumber the live ones by this much. */
const MAX_VECTORS_PER_LIVE_ONE = 3;
/** This many vectors, those whose signs agree best with the query's, are compared in full. */
const SHORTLIST = 2000;

/** A vector is a byte for each dimension, times its scale. `signs` has a bit for each. */
interface Block {
  keys: Float64Array;
  scales: Float32Array;
  codes: Int8Array;
  signs: Int32Array;
}

interface Slot {
  block: Block;
  row: number;
}

function signsOf(vector: Float32Array): Int32Array {
  const signs = new Int32Array(Math.ceil(vector.length / 32));
  vector.forEach((value, at) => (signs[at >> 5]! |= Number(value > 0) << (at & 31)));
  return signs;
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function differingSigns({ block: { signs }, row }: Slot, query: Int32Array): number {
  let count = 0;
  for (let at = 0, start = row * query.length; at < query.length; at++)
    count += bitCount(signs[start + at]! ^ query[at]!);
  return count;
}

function cosine({ block: { codes, scales }, row }: Slot, query: Float32Array): number {
  let sum = 0;
  for (let at = 0, start = row * query.length; at < query.length; at++) sum += codes[start + at]! * query[at]!;
  return sum * scales[row]!;
}

export const hasVectors = (root: string): boolean => hasTableFiles(root, EXTENSION);

export class VectorStore {
  readonly embedder: Embedder;
  readonly #tables: TableFiles<Block>;
  #blocks: Block[] = [];
  readonly #slots = new Map<number, Slot>();
  #slotsByShard = new WeakMap<Shard, (Slot | undefined)[]>();

  constructor(root: string, embedder: Embedder) {
    this.embedder = embedder;
    this.#tables = new TableFiles(root, EXTENSION, `${embedder.id},${PASSAGE_FORMAT}`);
  }

  /** Takes in what other processes have written. */
  discover(): void {
    for (const block of this.#tables.discover()) this.#takeIn(block);
  }

  #takeIn(block: Block): void {
    block.keys.forEach((key, row) => this.#slots.set(key, { block, row }));
    this.#blocks.push(block);
    this.#slotsByShard = new WeakMap();
  }

  has(key: number): boolean {
    return this.#slots.has(key);
  }

  #emptyBlock(keys: Iterable<number>): Block {
    const block = { keys: Float64Array.from(keys) };
    const [count, { dimensions }] = [block.keys.length, this.embedder];
    const signs = new Int32Array(count * Math.ceil(dimensions / 32));
    return { ...block, scales: new Float32Array(count), codes: new Int8Array(count * dimensions), signs };
  }

  /** Throws the system's error if the cache cannot be written. */
  add(vectors: ReadonlyMap<number, Float32Array>): void {
    const block = this.#emptyBlock(vectors.keys());
    [...vectors.values()].forEach((vector, row) => {
      const scale = (block.scales[row] = Math.max(...vector.map(Math.abs)) / 127 || 1);
      const [codes, signs] = [vector.map((value) => Math.round(value / scale)), signsOf(vector)];
      block.codes.set(codes, row * codes.length);
      block.signs.set(signs, row * signs.length);
    });
    this.#tables.save(block);
    this.#takeIn(block);
  }

  /** Merges the blocks if there are many. `live` are the keys of the chunks as they are now. */
  compact(live: ReadonlySet<number>): void {
    const hasTooMany = this.#slots.size > MAX_VECTORS_PER_LIVE_ONE * live.size;
    if (!hasTooMany && this.#blocks.length <= MAX_BLOCKS) return;
    const kept = [...this.#slots].filter(([key]) => !hasTooMany || live.has(key));
    const merged = this.#emptyBlock(kept.map(([key]) => key));
    for (const column of ["scales", "codes", "signs"] as const) {
      const width = merged[column].length / kept.length;
      kept.forEach(([, { block, row }], place) =>
        merged[column].set(block[column].subarray(row * width, (row + 1) * width), place * width),
      );
    }
    this.#tables.save(merged);
    for (const block of this.#blocks.splice(0)) this.#tables.remove(block);
    this.#slots.clear();
    this.#takeIn(merged);
  }

  #slotsOf(shard: Shard): (Slot | undefined)[] {
    let slots = this.#slotsByShard.get(shard);
    if (!slots)
      this.#slotsByShard.set(shard, (slots = Array.from(shard.columns.contentKeys, (key) => this.#slots.get(key))));
    return slots;
  }

  countMissing(shards: readonly LiveShard[]): number {
    let missing = 0;
    for (const { shard, isLive } of shards) {
      const [slots, { chunkFiles }] = [this.#slotsOf(shard), shard.columns];
      for (let chunk = 0; chunk < slots.length; chunk++) if (!slots[chunk] && isLive[chunkFiles[chunk]!]) missing++;
    }
    return missing;
  }

  /** For each shard, its live chunks' cosines with the query: 0 for those far from it, NaN for those with no vector. */
  similarities(shards: readonly LiveShard[], query: Float32Array): Float32Array[] {
    const signs = signsOf(query);
    const countByDistance = new Int32Array(query.length + 1);
    const distances = shards.map(({ shard, isLive }) => {
      const [slots, { chunkFiles }] = [this.#slotsOf(shard), shard.columns];
      const own = new Float32Array(slots.length).fill(NaN);
      for (let chunk = 0; chunk < slots.length; chunk++) {
        const slot = slots[chunk];
        if (slot && isLive[chunkFiles[chunk]!]) countByDistance[(own[chunk] = differingSigns(slot, signs))]!++;
      }
      return own;
    });
    let farthest = 0;
    for (let count = countByDistance[0]!; count < SHORTLIST && farthest < query.length;)
      count += countByDistance[++farthest]!;
    return distances.map((own, index) => {
      const slots = this.#slotsOf(shards[index]!.shard);
      for (let chunk = 0; chunk < own.length; chunk++) {
        if (own[chunk]! <= farthest) own[chunk] = cosine(slots[chunk]!, query);
        else if (own[chunk]! > farthest) own[chunk] = 0;
      }
      return own;
    });
  }
}
