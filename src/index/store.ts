// The segments of one work tree. Processes share them without locks: a segment never changes, and an entry is used only
// for a file whose fingerprint it has. If the cache cannot be written, segments just stay in memory.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../errors.ts";
import { factsDigest } from "../languages/queries.ts";
import { addon } from "../native/addon.ts";
import { cacheFolderOf, ensureCacheFolder, hexChecksum, namesIn } from "./cache-folder.ts";
import { DamagedCache } from "./name-table.ts";
import { type Extracted, Segment } from "./segment.ts";

/** Where a file's facts are. */
export interface Entry {
  readonly segment: Segment;
  readonly place: number;
}

const SEGMENT_FILE = /\.facts(\.partial)?$/;
/** Another version may be in use beside this one, and another process may be writing. */
export const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export class Store {
  /** Why the cache could not be written, the last time that it could not. */
  problem: string | undefined;
  readonly #root: string;
  readonly #version = hexChecksum(addon().sourceDigest + factsDigest());
  /** Largest first, where most files are found. */
  #segments: Segment[] = [];
  #lastPlace = -1;

  constructor(root: string) {
    this.#root = root;
  }

  get segments(): readonly Segment[] {
    return this.#segments;
  }

  /** Opens the segments that other processes have written. */
  discover(): void {
    const folder = cacheFolderOf(this.#root);
    for (const name of namesIn(folder)) {
      const file = join(folder, name);
      if (
        !name.startsWith(this.#version) ||
        !name.endsWith(".facts") ||
        this.#segments.some((each) => each.file === file)
      )
        continue;
      try {
        this.#segments.push(Segment.open(file));
      } catch (error) {
        if (error instanceof DamagedCache) removeQuietly(file);
      }
    }
    this.#segments.sort((a, b) => b.count - a.count);
  }

  find(path: string, fingerprint: number, isUsable: (entry: Entry) => boolean): Entry | undefined {
    for (const segment of this.#segments) {
      const place = segment.placeOf(path, this.#lastPlace + 1);
      if (place === undefined || segment.fingerprintAt(place) !== fingerprint || !isUsable({ segment, place }))
        continue;
      this.#lastPlace = place;
      return { segment, place };
    }
    return undefined;
  }

  add(files: readonly Extracted[]): Segment {
    const segment = Segment.of(files);
    this.#segments.push(segment);
    if (files.every(({ fingerprint }) => Number.isNaN(fingerprint))) return segment;
    try {
      const folder = ensureCacheFolder(this.#root);
      this.#removeAbandoned(folder);
      segment.save(join(folder, `${this.#version}-${process.pid}-${Math.random().toString(36).slice(2)}.facts`));
      this.problem = undefined;
    } catch (error) {
      this.problem = causeOf(error);
    }
    return segment;
  }

  #removeAbandoned(folder: string): void {
    for (const name of namesIn(folder)) {
      if (!SEGMENT_FILE.test(name) || (name.startsWith(this.#version) && name.endsWith(".facts"))) continue;
      const written = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - written > ABANDONED_AFTER_MS) removeQuietly(join(folder, name));
    }
  }

  remove(segment: Segment): void {
    this.#segments = this.#segments.filter((each) => each !== segment);
    segment.close();
    if (segment.file) removeQuietly(segment.file);
  }

  close(): void {
    for (const segment of this.#segments.splice(0)) segment.close();
  }
}

export function removeQuietly(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // A read-only cache keeps its leftovers.
  }
}
