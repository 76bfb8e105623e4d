// The searched files of one or more workspaces, as one collection with one set of statistics.
import type { IsTest } from "../analysis/test-code.ts";
import type { LiveShard } from "./store/search-index.ts";
import type { ShardColumns } from "./store/shard.ts";

/** One workspace's share. */
export interface Part {
  readonly shards: readonly LiveShard[];
  readonly isTest: IsTest;
  /** Whether results may come from a file. The others still count in the statistics. */
  admits(path: string, language: string): boolean;
  /** Put before its paths, to order them among those of other parts. */
  readonly prefix: string;
}

/** A shard in a collection. A file's or chunk's number in the collection is the base plus its row in the shard. */
export interface Shelf<Owner extends Part = Part> extends LiveShard {
  readonly part: Owner;
  readonly columns: ShardColumns;
  readonly fileBase: number;
  readonly chunkBase: number;
}

export class Collection<Owner extends Part = Part> {
  readonly shelves: Shelf<Owner>[] = [];
  /** One more than the highest numbers. Some numbers belong to outdated files. */
  readonly fileSlots: number = 0;
  readonly chunkSlots: number = 0;
  /** Of the files that have chunks, of those chunks, and of their terms. */
  readonly fileCount: number = 0;
  readonly chunkCount: number = 0;
  readonly termCount: number = 0;

  constructor(parts: readonly Owner[]) {
    for (const part of parts) {
      for (const { shard, isLive } of part.shards) {
        const { columns } = shard;
        this.shelves.push({ shard, isLive, part, columns, fileBase: this.fileSlots, chunkBase: this.chunkSlots });
        this.fileSlots += isLive.length;
        this.chunkSlots += columns.chunkFiles.length;
        for (let file = 0; file < isLive.length; file++) {
          const chunks = isLive[file] ? columns.firstChunks[file + 1]! - columns.firstChunks[file]! : 0;
          if (chunks === 0) continue;
          this.fileCount++;
          this.chunkCount += chunks;
          this.termCount += columns.fileLengths[file]!;
        }
      }
    }
  }
}

export const isAdmitted = ({ part, columns, isLive }: Shelf, file: number): boolean =>
  isLive[file] === 1 && part.admits(columns.paths[file]!, columns.languages[file]!);

export const pathOn = ({ part, columns }: Shelf, file: number): string => part.prefix + columns.paths[file]!;

export const comparePaths = (a: string, b: string): number => (a === b ? 0 : a < b ? -1 : 1);
