// The graph of calls, imports and type uses between files. An edge goes by name and is shared among namesakes, since
// resolving them all would take seconds after each edit.
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import type { Shelf } from "./collection.ts";
import type { LiveShard } from "./store/search-index.ts";
import { Trait } from "./store/shard.ts";

const NAME_SLOTS = 1 << 20;

interface NameCounts {
  users: Uint16Array;
  definers: Uint16Array;
}

const nameCounts = new WeakMap<readonly LiveShard[], NameCounts>();

/** How many files use each name and how often it is defined, by its hash. */
function countNames(shards: readonly LiveShard[]): NameCounts {
  const [users, definers] = [new Uint16Array(NAME_SLOTS), new Uint16Array(NAME_SLOTS)];
  const count = (counts: Uint16Array, hashes: Int32Array, from: number, to: number) => {
    for (let at = from; at < to; at++) counts[hashes[at]! & (NAME_SLOTS - 1)]!++;
  };
  for (const { shard, isLive } of shards) {
    const { uses, firstUses, nameHashes, firstSymbols } = shard.columns;
    for (let file = 0; file < isLive.length; file++) {
      if (!isLive[file]) continue;
      count(users, uses, firstUses[file]!, firstUses[file + 1]!);
      count(definers, nameHashes, firstSymbols[file]!, firstSymbols[file + 1]!);
    }
  }
  return { users, definers };
}

function countsOf({ part: { shards } }: Shelf): NameCounts {
  if (!nameCounts.has(shards)) nameCounts.set(shards, countNames(shards));
  return nameCounts.get(shards)!;
}

/** How many files use a symbol. */
export function inDegreeOf(shelf: Shelf, symbol: number): number {
  const { users, definers } = countsOf(shelf);
  const slot = shelf.columns.nameHashes[symbol]! & (NAME_SLOTS - 1);
  return users[slot]! / definers[slot]!;
}

/** One file as the target of edges. */
export class Provider {
  /** The files that use its functions and types, added up. */
  readonly inDegree: number = 0;
  /** For the hash of each such name, its share among the namesakes. */
  readonly #shares = new Map<number, number>();

  constructor(shelf: Shelf, file: number) {
    const { users, definers } = countsOf(shelf);
    const { firstSymbols, symbolTraits, nameHashes, languages, paths } = shelf.columns;
    // In most languages that we do not parse, a file holds the class of its name.
    const hashes = languages[file] ? [] : [crc32(posix.parse(paths[file]!).name) | 0];
    for (let symbol = firstSymbols[file]!; symbol < firstSymbols[file + 1]!; symbol++) {
      const traits = symbolTraits[symbol]!;
      if (traits & Trait.type || !(traits & (Trait.member | Trait.variable))) hashes.push(nameHashes[symbol]!);
    }
    for (const hash of hashes) {
      const share = 1 / (definers[hash & (NAME_SLOTS - 1)]! || 1);
      this.#shares.set(hash, (this.#shares.get(hash) ?? 0) + share);
      this.inDegree += share * users[hash & (NAME_SLOTS - 1)]!;
    }
  }

  /** From 0 to 1: how surely a file that uses these names depends on this one. */
  serves(uses: Int32Array): number {
    let most = 0;
    for (const hash of uses) most = Math.max(most, this.#shares.get(hash) ?? 0);
    return most;
  }
}
