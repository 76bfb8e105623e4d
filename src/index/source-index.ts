// Keeps a workspace's facts as fresh as its files: each call walks the tree, compares stamps and extracts what differs.
import { join } from "node:path";
import { factsPlanner } from "../languages/queries.ts";
import { extractFile, extractFiles } from "../native/extract.ts";
import type { SourceFile } from "../native/facts/index.ts";
import type { Slab } from "../native/slab.ts";
import type { Settings } from "../workspace/settings.ts";
import type { Skipped, WalkOptions, Workspace } from "../workspace/workspace.ts";
import { segmentsToMerge } from "./compaction.ts";
import { FileList } from "./file-list.ts";
import { DamagedCache } from "./name-table.ts";
import { Scripts } from "./scripts.ts";
import type { Extracted, Segment } from "./segment.ts";
import { Snapshot } from "./snapshot.ts";
import { Stamps, UNTRUSTED } from "./stamps.ts";
import { type Entry, Store } from "./store.ts";

export interface IndexOptions extends WalkOptions, Partial<Pick<Settings, "maxFileSize">> {
  onProgress?: (done: number, total: number) => void;
  /** As `Date.now()` counts. Files not reached by then are left for the next call, and a note says so. */
  deadline?: number;
}

export interface Indexed {
  /** The whole workspace, since definitions outside the scope still count. The same object while nothing changes. */
  snapshot: Snapshot;
  /** Every file in the scope, source or not. */
  files: readonly string[];
  /** What the walk of the scope left out. A refused source file is in `files`, and its summary says why. */
  skipped: readonly Skipped[];
  /** How many files this call had to parse. */
  parsed: number;
  /** Why the cache could not be written, if it could not. */
  cacheProblem: string | undefined;
}

/** More than this is written out and let go while indexing goes on, so that memory does not follow the tree's size. */
const SEGMENT_BYTES = 128 << 20;
/** Past this, the files that questions have loaded are let go before the next one. */
const MAX_LOADED_BYTES = 192 << 20;

/** These may go another way the next time, though the file is the same. */
const isPassing = ({ status }: Slab) => status === "unreadable" || status === "failed" || status === "badQuery";

class SourceIndex {
  readonly #root: string;
  readonly #store: Store;
  readonly #scripts: Scripts;
  #files = new FileList([]);
  /** Indexed like `#files.sources`. */
  #entries: (Entry | undefined)[] = [];
  #loaded = new Map<string, SourceFile>();
  #loadedCount = 0;
  #maxFileSize = 0;
  #snapshot: Snapshot | undefined;

  constructor(root: string) {
    this.#root = root;
    this.#store = new Store(root);
    this.#scripts = new Scripts(root);
  }

  get cacheProblem(): string | undefined {
    return this.#store.problem;
  }

  async refresh(paths: readonly string[], maxFileSize: number, options: IndexOptions) {
    const areSame = this.#files.equals(paths);
    if (!areSame) this.#scripts.watch(paths);
    if (this.#scripts.refresh() || !areSame) this.#changeFiles(new FileList(paths, this.#scripts.languages));
    this.#maxFileSize = maxFileSize;
    const stamps = new Stamps(this.#root, this.#files.packedSources, this.#entries.length);
    const stale = this.#withoutUsableEntry(stamps);
    const parsed = stale.length > 0 ? await this.#extract(stale, stamps, options) : 0;
    this.#limitMemory();

    if (!this.#snapshot?.manifestsHold) {
      this.#snapshot = new Snapshot(this.#root, this.#files, this.#entries, this.#loaded, (segment) =>
        this.#repair(segment),
      );
    }
    const snapshot = this.#snapshot;
    if (parsed < stale.length) {
      snapshot.note(
        `Time ran out with ${stale.length - parsed} of ${this.#entries.length} files not yet indexed, so this is incomplete. Ask again to go on.`,
      );
      this.#snapshot = undefined;
    }
    return { snapshot, parsed };
  }

  #changeFiles(files: FileList): void {
    const before = this.#files;
    this.#entries = files.sources.map((path) =>
      this.#entries.length > 0 ? this.#entries[before.sourceIndex(path)] : undefined,
    );
    for (const path of this.#loaded.keys()) if (files.sourceIndex(path) < 0) this.#loaded.delete(path);
    this.#files = files;
    this.#snapshot = undefined;
  }

  /** Takes what it can from the store, and gives the indexes of the sources that must be parsed. */
  #withoutUsableEntry(stamps: Stamps): number[] {
    const stale: number[] = [];
    let hasDiscovered = false;
    let index = 0;
    const isUsable = ({ segment, place }: Entry) =>
      segment.fingerprintAt(place) === stamps.fingerprint(index) &&
      (segment.statusAt(place) === "tooLarge") === stamps.size(index) > this.#maxFileSize;
    for (; index < this.#entries.length; index++) {
      const entry = this.#entries[index];
      if (entry && isUsable(entry)) continue;
      if (!hasDiscovered) this.#store.discover();
      hasDiscovered = true;
      const stored = this.#store.find(this.#files.sources[index]!, stamps.fingerprint(index), isUsable);
      if (stored) this.#replace(index, stored);
      else stale.push(index);
    }
    return stale;
  }

  #replace(index: number, entry: Entry | undefined): void {
    this.#entries[index] = entry;
    this.#loaded.delete(this.#files.sources[index]!);
    this.#snapshot = undefined;
  }

  #planFor(path: string) {
    return { path: join(this.#root, path), plan: factsPlanner.planFor(this.#files.languageAt(path)!, path) };
  }

  async #extract(stale: number[], stamps: Stamps, { cancel, deadline, onProgress }: IndexOptions): Promise<number> {
    const { sources } = this.#files;
    // The largest go first, so that no thread is left with one at the end.
    stale.sort((a, b) => stamps.size(b) - stamps.size(a));
    const outdated = new Map(
      stale.flatMap((index) => (this.#entries[index] ? [[index, this.#entries[index]] as const] : [])),
    );
    const unreached = new Set(stale);
    let batch: Extracted[] = [];
    let batchBytes = 0;
    const onSlab = (position: number, slab: Slab) => {
      const index = stale[position]!;
      unreached.delete(index);
      // A file is parsed again until its stamp can be trusted. If it has not changed, what was resolved still holds.
      if (!hasSameFacts(outdated.get(index), slab)) this.#replace(index, undefined);
      const fingerprint = stamps.isSettled(index) && !isPassing(slab) ? stamps.fingerprint(index) : UNTRUSTED;
      batch.push({ path: sources[index]!, fingerprint, slab });
      onProgress?.(stale.length - unreached.size, stale.length);
      if ((batchBytes += slab.byteLength) < SEGMENT_BYTES) return;
      this.#add(batch).unload();
      [batch, batchBytes] = [[], 0];
    };
    try {
      const files = stale.map((index) => this.#planFor(sources[index]!));
      await extractFiles(files, { maxFileSize: this.#maxFileSize, cancel, deadline, onSlab });
    } finally {
      // What was done before a cancellation is kept.
      for (const index of unreached) this.#replace(index, undefined);
      if (batch.length > 0) this.#add(batch);
      if (unreached.size === 0) this.#compact();
    }
    return stale.length - unreached.size;
  }

  #add(files: Extracted[]): Segment {
    files.sort((a, b) => (a.path < b.path ? -1 : 1));
    const segment = this.#store.add(files);
    files.forEach(({ path }, place) => (this.#entries[this.#files.sourceIndex(path)] = { segment, place }));
    this.#snapshot?.entriesMoved();
    return segment;
  }

  #compact(): void {
    const merging = segmentsToMerge(this.#store.segments, this.#entries);
    if (merging.size > 0) this.#move(merging, ({ segment, place }) => segment.slabAt(place));
  }

  /** Parses on this thread, in the middle of an answer; it is rare enough. */
  #repair(damaged: Segment): void {
    this.#move(new Set([damaged]), () => {
      throw new DamagedCache();
    });
  }

  /** Replaces segments by one with their live entries. What cannot be read is parsed again. */
  #move(segments: ReadonlySet<Segment>, read: (entry: Entry) => Slab): void {
    const stamps = () => new Stamps(this.#root, this.#files.packedSources, this.#entries.length);
    let current: Stamps | undefined;
    const moved = this.#entries.flatMap((entry, index): Extracted | [] => {
      if (!entry || !segments.has(entry.segment)) return [];
      const path = this.#files.sources[index]!;
      const fingerprint = entry.segment.fingerprintAt(entry.place);
      try {
        return { path, fingerprint, slab: read(entry) };
      } catch (error) {
        if (!(error instanceof DamagedCache)) throw error;
        const isSame = (current ??= stamps()).fingerprint(index) === fingerprint;
        const slab = extractFile(this.#planFor(path), this.#maxFileSize);
        return { path, fingerprint: isSame && !isPassing(slab) ? fingerprint : UNTRUSTED, slab };
      }
    });
    if (moved.length > 0) this.#add(moved);
    for (const segment of segments) this.#store.remove(segment);
  }

  #limitMemory(): void {
    if (this.#loaded.size === this.#loadedCount) return;
    let bytes = 0;
    for (const { slab } of this.#loaded.values()) bytes += slab.byteLength;
    if (bytes > MAX_LOADED_BYTES) {
      this.#loaded = new Map();
      this.#snapshot = undefined;
    }
    this.#loadedCount = this.#loaded.size;
  }

  close(): void {
    this.#store.close();
  }
}

function hasSameFacts(entry: Entry | undefined, slab: Slab): boolean {
  if (entry?.segment.byteLengthAt(entry.place) !== slab.byteLength) return false;
  try {
    return entry.segment.slabAt(entry.place).bytes.equals(slab.bytes);
  } catch {
    return false;
  }
}

const createIndex = ({ root }: Workspace) => new SourceIndex(root);

/** The facts of the workspace's files as they are now. The snapshot serves until the next call for that workspace. */
export async function indexWorkspace(workspace: Workspace, options: IndexOptions = {}): Promise<Indexed> {
  const { scope, cancel, excludeDirs, maxDepth } = options;
  const { files, skipped } = await workspace.walk({ scope, cancel, excludeDirs, maxDepth });
  // A scope that is named explicitly may hold files that a walk from the root leaves out.
  const all = scope ? (await workspace.walk({ cancel, excludeDirs })).files : files;
  const paths = scope ? [...new Set([...all, ...files])].sort() : files;
  const index = workspace.state(createIndex);
  const { maxFileSize } = workspace.settings({ maxFileSize: options.maxFileSize });
  return { ...(await index.refresh(paths, maxFileSize, options)), files, skipped, cacheProblem: index.cacheProblem };
}
