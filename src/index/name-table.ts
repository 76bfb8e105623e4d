// Which files of a segment declare or mention a name: a hash table whose buckets are read and checked one at a time.
import { crc32 } from "node:zlib";
import { Section, type Slab } from "../native/slab.ts";

/** `defined` is `declared` by more than an import or a package clause, which for a popular class is hundreds fewer. */
export type NameRole = "defined" | "declared" | "mentioned";

/** Reads a stretch of a table, from memory or from disk. */
export type ReadBytes = (offset: number, length: number) => Uint8Array;

export class DamagedCache extends Error {}

const POSTINGS_PER_BUCKET = 256;
/** A bucket's first word, then its checksum. A last row says where the last bucket ends. */
const DIRECTORY_WORDS = 2;
/** A key, then the place of a file in its segment. */
const POSTING_WORDS = 2;

/** What the addon mixes into the hash of a name that is declared but not defined. */
const BORROWED = 0x5bd1e995;

const keyOf = (hash: number, role: NameRole) => (role === "mentioned" ? hash : ~hash);
const wordsOf = (bytes: Uint8Array) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

/** The number of buckets is a power of two. */
export function buildNameTable(slabs: readonly Slab[]): { bytes: Uint8Array; buckets: number } {
  const lists = slabs.flatMap((slab) => [slab.section(Section.declaredNames), slab.section(Section.mentionedNames)]);
  const total = lists.reduce((sum, list) => sum + list.length, 0);
  const buckets = 2 ** Math.ceil(Math.log2(1 + total / POSTINGS_PER_BUCKET));
  const mask = buckets - 1;
  const words = new Int32Array((buckets + 1) * DIRECTORY_WORDS + total * POSTING_WORDS);
  const flipOf = (listIndex: number) => keyOf(0, listIndex % 2 === 0 ? "declared" : "mentioned");

  const next = new Int32Array(buckets + 1);
  lists.forEach((list, index) => {
    for (let at = 0, flip = flipOf(index); at < list.length; at++)
      next[((list[at]! ^ flip) & mask) + 1]! += POSTING_WORDS;
  });
  next[0] = (buckets + 1) * DIRECTORY_WORDS;
  for (let bucket = 0; bucket <= buckets; bucket++)
    words[bucket * DIRECTORY_WORDS] = next[bucket]! += next[bucket - 1] ?? 0;
  lists.forEach((list, index) => {
    for (let at = 0, flip = flipOf(index); at < list.length; at++) {
      const key = list[at]! ^ flip;
      const place = (next[key & mask]! += POSTING_WORDS) - POSTING_WORDS;
      words[place] = key;
      words[place + 1] = index >> 1;
    }
  });
  for (let bucket = 0; bucket < buckets; bucket++) {
    const row = bucket * DIRECTORY_WORDS;
    words[row + 1] = checksumOf(words.subarray(words[row], words[row + DIRECTORY_WORDS]), bucket);
  }
  return { bytes: new Uint8Array(words.buffer), buckets };
}

// Seeded, so that zeroed bytes do not pass for an empty bucket.
const checksumOf = (postings: Int32Array, bucket: number) =>
  postings.length === 0 ? ~bucket : crc32(postings, bucket) | 0;

/** The places of the files that have a name of this hash. Throws DamagedCache. */
export function lookUpName(read: ReadBytes, buckets: number, hash: number, role: NameRole): number[] {
  const hashes = role === "declared" ? [hash, hash ^ BORROWED] : [hash];
  return hashes.flatMap((each) => lookUpKey(read, buckets, keyOf(each, role)));
}

function lookUpKey(read: ReadBytes, buckets: number, key: number): number[] {
  const bucket = key & (buckets - 1);
  const [start, checksum, end] = wordsOf(read(bucket * DIRECTORY_WORDS * 4, (DIRECTORY_WORDS + 1) * 4));
  const postings = wordsOf(read(start! * 4, (end! - start!) * 4));
  if (checksumOf(postings, bucket) !== checksum) throw new DamagedCache();
  const places: number[] = [];
  for (let at = 0; at < postings.length; at += POSTING_WORDS) if (postings[at] === key) places.push(postings[at + 1]!);
  return places;
}
