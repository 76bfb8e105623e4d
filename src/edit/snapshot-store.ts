// Snapshots and watch lists lie in a folder, one file for each, so that all threads and processes share them and none holds any.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../errors.ts";
import { hexChecksum, namesIn } from "../index/cache-folder.ts";
import { withLock } from "./lock.ts";

const MAX_FILES = 4000;
const MAX_BYTES = 256 << 20;
const MAX_AGE_MS = 3 * 24 * 60 * 60 * 1000;
const PRUNE_EVERY_MS = 60_000;
const EXTENSION = ".shown";

const draftOf = (place: string) => `${place}.new${EXTENSION}`;

function readIfThere(path: string): Buffer | undefined {
  try {
    return existsSync(path) ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

export class SnapshotStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Two keys with one checksum only displace each other, since an entry starts with its key. */
  #placeOf = (key: string) => join(this.#folder, hexChecksum(key) + EXTENSION);

  load(key: string): Buffer | undefined {
    const [place, label] = [this.#placeOf(key), Buffer.from(`${key}\0`)];
    // A save may be between its two steps. What is read of a draft that is not whole fails to parse.
    const entry = readIfThere(place) ?? readIfThere(draftOf(place)) ?? readIfThere(place);
    return entry?.subarray(0, label.length).equals(label) ? entry.subarray(label.length) : undefined;
  }

  /** Only within `exclusively("snapshots", …)`. */
  save(key: string, content: Buffer): void {
    const place = this.#placeOf(key);
    writeFileSync(draftOf(place), Buffer.concat([Buffer.from(`${key}\0`), content]), { mode: 0o600 });
    // On ext4, a rename that replaces a file waits for the disk.
    if (existsSync(place)) unlinkSync(place);
    renameSync(draftOf(place), place);
  }

  /** Why nothing can be kept here, if that is so. */
  get problem(): string | undefined {
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(join(this.#folder, "probe"), "", { flag: "a", mode: 0o600 });
      return undefined;
    } catch (error) {
      return `${this.#folder}: ${causeOf(error)}`;
    }
  }

  /** There are two locks, so that a read never waits for an edit's writes. */
  exclusively<Result>(lock: "snapshots" | "edits", work: () => Result): Result {
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    } catch {
      // Edits by text need no snapshots, and edits by anchor report the problem.
    }
    return withLock(join(this.#folder, `${lock}.lock`), work);
  }

  /** Removes the oldest snapshots beyond the limits. It looks at most once a minute. */
  prune(): void {
    const marker = join(this.#folder, "pruned");
    if (Date.now() - (statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0) < PRUNE_EVERY_MS) return;
    writeFileSync(marker, "\n");
    const entries = namesIn(this.#folder).flatMap((name) => {
      const place = join(this.#folder, name);
      const stats = name.endsWith(EXTENSION) && statSync(place, { throwIfNoEntry: false });
      return stats ? { place, size: stats.size, age: Date.now() - stats.mtimeMs } : [];
    });
    let bytes = 0;
    entries.sort((a, b) => a.age - b.age);
    entries.forEach(({ place, size, age }, rank) => {
      if (rank >= MAX_FILES || (bytes += size) > MAX_BYTES || age > MAX_AGE_MS) rmSync(place, { force: true });
    });
  }
}
