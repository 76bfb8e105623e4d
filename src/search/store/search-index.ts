// Keeps the search data of a workspace as fresh as its index. Only a search ever builds or loads it.
import type { Deadline } from "../../analysis/deadline.ts";
import { SMALL_SEGMENT_BYTES, segmentsToMerge } from "../../index/compaction.ts";
import type { FileList } from "../../index/file-list.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { Stamps, UNTRUSTED, packPaths } from "../../index/stamps.ts";
import { factsDigest } from "../../languages/queries.ts";
import { addon } from "../../native/addon.ts";
import { SourceFile } from "../../native/facts/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { readSearchedText } from "./searched-text.ts";
import { type FileToAdd, ShardBuilder } from "./shard-builder.ts";
import { Shard, type ShardColumns } from "./shard.ts";
import { TableFiles } from "./table-files.ts";

/** Raise it with any change to chunks, terms or columns. */
const FORMAT = 3;

interface Entry {
  readonly segment: Shard;
  readonly place: number;
}

/** A shard, and which of its files are as they are in the workspace. */
export interface LiveShard {
  readonly shard: Shard;
  readonly isLive: Uint8Array;
}

export interface RefreshOptions {
  maxFileSize: number;
  deadline: Deadline;
  onProgress?: ((message: string) => void) | undefined;
}

/** The facts of a file, which unlike `snapshot.source` are not kept. */
export function passingFacts(snapshot: Snapshot, path: string): SourceFile | undefined {
  const slab = snapshot.slab(path);
  return slab?.status === "parsed" ? new SourceFile(path, slab) : undefined;
}

class SearchIndex {
  readonly #root: string;
  #tables: TableFiles<ShardColumns> | undefined;
  #maxFileSize = 0;
  #shards: Shard[] = [];
  #files: FileList | undefined;
  /** The sources, and then the other files. Entries are in the same order. */
  #paths: readonly string[] = [];
  #packedOthers: Buffer = Buffer.alloc(0);
  #entries: (Entry | undefined)[] = [];
  #live: LiveShard[] | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  refresh(snapshot: Snapshot, options: RefreshOptions): LiveShard[] {
    if (options.maxFileSize !== this.#maxFileSize) this.#start(options.maxFileSize);
    if (snapshot.files !== this.#files) this.#changeFiles(snapshot.files);
    const fingerprints = this.#takeFingerprints(snapshot);
    const stale = this.#withoutEntry(fingerprints);
    if (stale.length > 0) {
      const add = (indexes: number[]) => this.#add(indexes, fingerprints, snapshot, options);
      add(stale);
      if (!options.deadline.wasHit) this.#compact(add);
    }
    return (this.#live ??= this.#liveShards());
  }

  #start(maxFileSize: number): void {
    const version = [FORMAT, maxFileSize, addon().sourceDigest, factsDigest()].join();
    this.#tables = new TableFiles(this.#root, ".search", version);
    [this.#maxFileSize, this.#shards, this.#files] = [maxFileSize, [], undefined];
  }

  #changeFiles(files: FileList): void {
    const others = files.paths.filter((path) => files.sourceIndex(path) < 0);
    this.#files = files;
    this.#paths = [...files.sources, ...others];
    this.#packedOthers = packPaths(others);
    this.#entries = this.#paths.map(() => undefined);
    this.#live = undefined;
  }

  /** A source's is that of its facts, so that facts never pass for those of a later version. */
  #takeFingerprints(snapshot: Snapshot): (number | undefined)[] {
    const sourceCount = snapshot.files.sources.length;
    const stamps = new Stamps(this.#root, this.#packedOthers, this.#paths.length - sourceCount);
    return this.#paths.map((_, index) => {
      if (index < sourceCount) return snapshot.fingerprintAt(index);
      return stamps.isSettled(index - sourceCount) ? stamps.fingerprint(index - sourceCount) : UNTRUSTED;
    });
  }

  /** Takes what it can from the shards, and gives the indexes of the files that must be read. */
  #withoutEntry(fingerprints: readonly (number | undefined)[]): number[] {
    const stale: number[] = [];
    let hasDiscovered = false;
    fingerprints.forEach((fingerprint, index) => {
      const entry = this.#entries[index];
      if (entry && entry.segment.columns.fingerprints[entry.place] === fingerprint) return;
      this.#live = this.#entries[index] = undefined;
      if (fingerprint === undefined) return;
      if (!hasDiscovered) this.#shards.push(...this.#tables!.discover().map((columns) => new Shard(columns)));
      hasDiscovered = true;
      for (const segment of this.#shards) {
        const place = segment.placeOf(this.#paths[index]!);
        if (place === undefined || segment.columns.fingerprints[place] !== fingerprint) continue;
        this.#entries[index] = { segment, place };
        return;
      }
      stale.push(index);
    });
    return stale;
  }

  #read(snapshot: Snapshot, path: string, fingerprint: number): FileToAdd {
    const { isPassing, ...read } = readSearchedText(this.#root, path, this.#maxFileSize);
    const facts = read.text && passingFacts(snapshot, path);
    return { path, fingerprint: isPassing ? UNTRUSTED : fingerprint, facts, ...read };
  }

  #add(indexes: number[], fingerprints: (number | undefined)[], snapshot: Snapshot, options: RefreshOptions): void {
    for (let done = 0; done < indexes.length && !options.deadline.isUp();) {
      const builder = new ShardBuilder();
      const first = done;
      do {
        const index = indexes[done++]!;
        builder.add(this.#read(snapshot, this.#paths[index]!, fingerprints[index]!));
        options.onProgress?.(`Read ${done} of ${indexes.length} files for search`);
      } while (done < indexes.length && builder.byteLength < SMALL_SEGMENT_BYTES && !options.deadline.isUp());
      const segment = builder.finish();
      indexes.slice(first, done).forEach((index, place) => (this.#entries[index] = { segment, place }));
      this.#shards.push(segment);
      this.#live = undefined;
      try {
        if (!segment.columns.fingerprints.every(Number.isNaN)) this.#tables!.save(segment.columns);
      } catch {
        // A cache that cannot be written costs only speed.
      }
    }
  }

  #compact(add: (indexes: number[]) => void): void {
    const merging = segmentsToMerge(this.#shards, this.#entries);
    add(this.#entries.flatMap((entry, index) => (entry && merging.has(entry.segment) ? index : [])));
    // Time may have run out before all had moved.
    for (const entry of this.#entries) if (entry) merging.delete(entry.segment);
    for (const shard of merging) this.#tables!.remove(shard.columns);
    this.#shards = this.#shards.filter((shard) => !merging.has(shard));
  }

  #liveShards(): LiveShard[] {
    const live = new Map<Shard, Uint8Array>();
    for (const entry of this.#entries) {
      if (!entry) continue;
      if (!live.has(entry.segment)) live.set(entry.segment, new Uint8Array(entry.segment.columns.paths.length));
      live.get(entry.segment)![entry.place] = 1;
    }
    return [...live].map(([shard, isLive]) => ({ shard, isLive }));
  }
}

const createIndex = ({ root }: Workspace) => new SearchIndex(root);

/** The search data for a snapshot's files, as far as time allows. The same array comes back while nothing changes. */
export const searchDataOf = (workspace: Workspace, snapshot: Snapshot, options: RefreshOptions): readonly LiveShard[] =>
  workspace.state(createIndex).refresh(snapshot, options);
