// The files that one reader has read, so that it can be told when something else changes one.
import { readFileSync, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import { isMissing } from "../errors.ts";
import { type Stamp, isProvablyUnchanged, takeStamp } from "../workspace/stamp.ts";
import type { SnapshotStore } from "./snapshot-store.ts";
import { MAX_ANCHORED_BYTES } from "./snapshot.ts";

/** Each costs every call one `lstat`. The longest unread are dropped first. */
const MAX_FILES = 500;
/** A log that grows all the time would otherwise be in every result. */
const MAX_NOTICES_BETWEEN_READS = 3;

const GONE = -1;
const UNREADABLE = -2;

export interface Change {
  path: string;
  isGone: boolean;
}

interface Entry {
  /** The checksum of the content that the reader last knew or was told of. */
  version: number;
  notices: number;
  stamp?: Stamp;
}

function versionOnDisk(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_ANCHORED_BYTES ? crc32(readFileSync(path)) : UNREADABLE;
  } catch (error) {
    return isMissing(error) ? GONE : UNREADABLE;
  }
}

/** To change it, load and save it within the store's "snapshots" lock. */
export class WatchList {
  readonly #store: SnapshotStore;
  readonly #key: string;
  readonly #entries: Map<string, Entry>;
  hasNews = false;

  constructor(store: SnapshotStore, reader: string) {
    this.#store = store;
    this.#key = `read by ${reader}`;
    try {
      this.#entries = new Map(JSON.parse(store.load(this.#key)?.toString() ?? "[]") as [string, Entry][]);
    } catch {
      this.#entries = new Map();
    }
  }

  versionOf(path: string): number | undefined {
    return this.#entries.get(path)?.version;
  }

  noteRead(path: string, version: number): void {
    const known = this.#entries.get(path);
    if (known?.version === version && known.notices === 0) return;
    this.#entries.delete(path);
    this.#entries.set(path, { version, notices: 0 });
    this.hasNews = true;
  }

  forget(path: string): void {
    if (this.#entries.delete(path)) this.hasNews = true;
  }

  /** The files that differ from what the reader knows. Each change is given once. */
  takeChanges(): Change[] {
    const changes: Change[] = [];
    for (const [path, entry] of this.#entries) {
      if (entry.stamp && isProvablyUnchanged(entry.stamp)) continue;
      entry.stamp = takeStamp(path);
      const version = versionOnDisk(path);
      this.hasNews ||= entry.stamp.settled || version !== entry.version;
      if (version === entry.version) continue;
      entry.version = version;
      changes.push({ path, isGone: version === GONE });
      if (++entry.notices >= MAX_NOTICES_BETWEEN_READS) this.#entries.delete(path);
    }
    return changes;
  }

  save(): void {
    if (this.hasNews) this.#store.save(this.#key, Buffer.from(JSON.stringify([...this.#entries].slice(-MAX_FILES))));
  }
}
