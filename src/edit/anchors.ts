// Gives lines their anchors while a tool runs, and records what its answer showed.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { cacheHome } from "../index/cache-folder.ts";
import type { LineMap } from "./follow-lines.ts";
import { SnapshotStore } from "./snapshot-store.ts";
import { type Anchor, MAX_ANCHORED_BYTES, Snapshot, spellAnchor } from "./snapshot.ts";
import { TextFile } from "./text-file.ts";
import { type Change, WatchList } from "./watch-list.ts";

/** Of the files that a cut answer shows only in its overflow. */
const MAX_OVERFLOW_FILES = 100;

/** A file whose lines one call shows or edits. */
export class AnchoredFile {
  /** Absolute, with symbolic links resolved. */
  readonly path: string;
  readonly snapshot: Snapshot;
  /** The checksum of the content that the call found. */
  readonly foundVersion: number;
  /** Set it if the model reads the file, and not just a hit in it: it is then told when the file changes. */
  isRead = false;
  readonly #store: SnapshotStore;
  readonly #reader: string | undefined;
  readonly #given = new Map<Anchor, number>();
  #stored: Buffer | undefined;

  constructor(store: SnapshotStore, reader: string | undefined, path: string, text: TextFile) {
    this.path = path;
    this.#store = store;
    this.#reader = reader;
    this.#stored = reader !== undefined && text.bytes.length <= MAX_ANCHORED_BYTES ? store.load(path) : undefined;
    const earlier = this.#stored && Snapshot.parse(this.#stored);
    earlier?.observe(text);
    this.snapshot = earlier ?? new Snapshot(text);
    this.foundVersion = this.snapshot.version;
  }

  get text(): TextFile {
    return this.snapshot.text;
  }

  get isAnchored(): boolean {
    return this.#reader !== undefined && this.text.bytes.length <= MAX_ANCHORED_BYTES;
  }

  /** `LINE:HASH`; the number alone in a shell, in a file too large for anchors, or for a line that the file lacks. */
  anchor(line: number): string {
    if (!this.isAnchored || !this.text.hasLine(line)) return String(line);
    const anchor = this.snapshot.anchorFor(line);
    this.#given.set(anchor, line);
    return spellAnchor(anchor);
  }

  /** `LINE:HASH|text` */
  row(line: number): string {
    return `${this.anchor(line)}|${this.text.line(line)}`;
  }

  /** The lines of a range that others have changed since this reader saw them. */
  unseenWithin(first: number, last: number): number[] {
    return this.snapshot.unseenWithin(this.#reader ?? "", first, last);
  }

  /** Takes in what this call has written. */
  recordEdit(text: TextFile, map: LineMap): void {
    this.snapshot.recordEdit(this.#reader ?? "", text, map);
    this.#given.clear();
  }

  get hasGivenAnchors(): boolean {
    return this.#given.size > 0;
  }

  /** Takes in which anchors an answer holds, and gives whether any are of this file. */
  markShown(spelled: ReadonlySet<string>): boolean {
    const lines = new Set<number>();
    for (const [anchor, line] of this.#given) if (spelled.has(spellAnchor(anchor))) lines.add(line);
    this.snapshot.markSeen(this.#reader ?? "", lines);
    return lines.size > 0;
  }

  /** Within the store's lock. Another thread may have saved since this one loaded. */
  save(): void {
    if (!this.isAnchored || !this.snapshot.hasNews) return;
    const current = this.#store.load(this.path);
    const rival = current && !this.#stored?.equals(current) && Snapshot.parse(current);
    let stored = this.snapshot.serialize();
    if (rival) stored = Snapshot.parse(stored)!.mergedWith(rival, new Set(this.#given.keys())).serialize();
    this.#store.save(this.path, stored);
    this.snapshot.hasNews = false;
    // After a merge, the stored one knows more than this one, and the next save must merge again.
    this.#stored = rival ? undefined : stored;
  }
}

/** The files of one call. */
export class Anchors {
  readonly #reader: string | undefined;
  readonly #files = new Map<string, AnchoredFile>();
  /** The files of this call that had changed since the reader read them. */
  readonly #foundChanged = new Set<string>();
  readonly #watched = new Set<AnchoredFile>();
  #store: SnapshotStore | undefined;

  /** With no reader, lines get no anchors and nothing is kept. */
  constructor(reader: string | undefined) {
    this.#reader = reader;
  }

  get store(): SnapshotStore {
    return (this.#store ??= new SnapshotStore(join(cacheHome(), "shown")));
  }

  /** `path` is absolute with links resolved. Pass the very bytes that the line numbers were found in. */
  open(path: string, bytes: Buffer): AnchoredFile {
    let file = this.#files.get(path);
    if (!file?.text.bytes.equals(bytes)) {
      this.#files.set(path, (file = new AnchoredFile(this.store, this.#reader, path, new TextFile(bytes))));
    }
    return file;
  }

  /** The same for an absolute path that the caller has not read. Undefined if it cannot be read or is too large. */
  read(path: string): AnchoredFile | undefined {
    try {
      if (this.#files.has(path)) return this.#files.get(path);
      const real = realpathSync.native(path);
      const stats = statSync(real);
      if (!stats.isFile() || stats.size > MAX_ANCHORED_BYTES) return undefined;
      return this.#files.get(real) ?? this.open(real, readFileSync(real));
    } catch {
      return undefined;
    }
  }

  /** Makes the anchors in an answer usable. */
  record(answer: string): void {
    const given = [...this.#files.values()].filter((file) => file.hasGivenAnchors);
    if (given.length === 0) return;
    const spelled = new Set(answer.match(/(?<!\d)\d+:[0-9a-f]{3}(?![0-9a-f])/g));
    let overflow = 0;
    const shown = given.filter((file) => file.markShown(spelled) || overflow++ < MAX_OVERFLOW_FILES);
    const news = shown.filter((file) => file.snapshot.hasNews);
    if (news.length === 0) return;
    this.#keep(() => {
      for (const file of news) file.save();
      this.store.prune();
    });
  }

  /** Within the "edits" lock, so that no other call takes what this one wrote for a change by other means. */
  recordWritten(files: readonly AnchoredFile[], forgotten: readonly string[] = []): void {
    this.#keep((reader) => {
      for (const file of files) file.save();
      const list = new WatchList(this.store, reader);
      for (const path of forgotten) list.forget(path);
      this.#watch(list, files);
      list.save();
    });
  }

  /** The files that something else has changed since the reader read them. Each change is given once. */
  takeChanges(): Change[] {
    if (this.#reader === undefined) return [];
    const read = [...this.#files.values()].filter((file) => file.isRead && !this.#watched.has(file));
    const update = (list: WatchList) => (this.#watch(list, read), list.takeChanges());
    // Most calls find nothing new, and so need no lock.
    const trial = new WatchList(this.store, this.#reader);
    const earlier = [...this.#foundChanged];
    let changes = update(trial);
    const settle = (reader: string) => {
      this.#foundChanged.clear();
      for (const path of earlier) this.#foundChanged.add(path);
      const list = new WatchList(this.store, reader);
      changes = update(list);
      list.save();
    };
    // What looks like a change may be an edit of the same reader's that another thread has yet to record.
    if (changes.length > 0) this.store.exclusively("edits", () => this.#keep(settle));
    else if (trial.hasNews) this.#keep(settle);
    const found = [...this.#foundChanged].filter((path) => !changes.some((change) => change.path === path));
    return [...found.map((path) => ({ path, isGone: false })), ...changes];
  }

  #watch(list: WatchList, files: readonly AnchoredFile[]): void {
    for (const file of files) {
      const known = list.versionOf(file.path);
      if (known !== undefined && known !== file.foundVersion) this.#foundChanged.add(file.path);
      if (file.isAnchored && (file.isRead || known !== undefined)) list.noteRead(file.path, file.snapshot.version);
      this.#watched.add(file);
    }
  }

  /** A failure costs only the anchors: an edit that uses one is refused, and says why. */
  #keep(work: (reader: string) => void): void {
    const reader = this.#reader;
    try {
      if (reader !== undefined) this.store.exclusively("snapshots", () => work(reader));
    } catch {
      // See above.
    }
  }
}
