import { join } from "node:path";
import { causeOf } from "../errors.ts";
import { languageNamed } from "../languages/catalog.ts";
import { addon } from "../native/addon.ts";
import { SourceFile } from "../native/facts/index.ts";
import type { Slab } from "../native/slab.ts";
import { type Stamp, isProvablyUnchanged, takeStamp } from "../workspace/stamp.ts";
import { readText } from "../workspace/text.ts";
import { FileList } from "./file-list.ts";
import { DamagedCache, type NameRole } from "./name-table.ts";
import type { Project } from "./project.ts";
import { type FileSummary, Segment } from "./segment.ts";
import { UNTRUSTED } from "./stamps.ts";
import type { Entry } from "./store.ts";

/** Gives the files of a segment that turned out damaged new entries, in the array that the snapshot was given. */
type Repair = (segment: Segment) => void;

/** The files of a workspace at one moment. Their facts load from the cache as questions need them. */
export class Snapshot implements Project {
  readonly root: string;
  readonly files: FileList;
  readonly notes = new Set<string>();
  /** Indexed like `files.sources`. None for a file that indexing did not get to. */
  readonly #entries: readonly (Entry | undefined)[];
  readonly #loaded: Map<string, SourceFile>;
  readonly #repair: Repair;
  readonly #manifests = new Map<unknown, Map<string, unknown>>();
  readonly #manifestStamps: Stamp[] = [];
  #segments: Set<Segment> | undefined;

  /** `loaded` holds the files that an earlier snapshot read and that have not changed. */
  constructor(
    root: string,
    files: FileList,
    entries: readonly (Entry | undefined)[],
    loaded: Map<string, SourceFile>,
    repair: Repair,
  ) {
    this.root = root;
    this.files = files;
    this.#entries = entries;
    this.#loaded = loaded;
    this.#repair = repair;
  }

  /** Of facts that are in memory, apart from any index. `paths` are sorted. */
  static of(root: string, paths: readonly string[], slabs: ReadonlyMap<string, Slab>): Snapshot {
    const files = new FileList(paths, new Map([...slabs].map(([path, slab]) => [path, languageNamed(slab.language)!])));
    const segment = Segment.of([...slabs].map(([path, slab]) => ({ path, slab, fingerprint: UNTRUSTED })));
    const entries = files.sources.map((path) =>
      slabs.has(path) ? { segment, place: segment.placeOf(path, 0)! } : undefined,
    );
    return new Snapshot(root, files, entries, new Map(), () => undefined);
  }

  get paths(): readonly string[] {
    return this.files.paths;
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  familyAt(path: string): string | undefined {
    return this.files.languageAt(path)?.family;
  }

  hasFolder(folder: string): boolean {
    return this.files.hasFolder(folder);
  }

  filesIn(folder: string): readonly string[] {
    return this.files.filesIn(folder);
  }

  filesNamed(basename: string): readonly string[] {
    return this.files.filesNamed(basename);
  }

  #entryOf(path: string): Entry | undefined {
    return this.#entries[this.files.sourceIndex(path)];
  }

  /** A source file's status, language and size, without loading its facts. */
  summary(path: string): FileSummary | undefined {
    const entry = this.#entryOf(path);
    return entry?.segment.summaryAt(entry.place);
  }

  /** Calls `visit` for each source file that has a summary, in path order. */
  forEachSummary(visit: (path: string, summary: FileSummary) => void): void {
    this.#entries.forEach(
      (entry, index) => entry && visit(this.files.sources[index]!, entry.segment.summaryAt(entry.place)),
    );
  }

  /** That of the version whose facts these are, by the place in `files.sources`. None if indexing did not get to it. */
  fingerprintAt(index: number): number | undefined {
    const entry = this.#entries[index];
    return entry?.segment.fingerprintAt(entry.place);
  }

  /** What the addon made of a source file, also if it refused it. It is not kept: ask for `source` to keep it. */
  slab(path: string): Slab | undefined {
    const entry = this.#entryOf(path);
    if (!entry) return undefined;
    return (
      this.#loaded.get(path)?.slab ??
      this.#orRepaired(
        entry.segment,
        () => entry.segment.slabAt(entry.place),
        () => this.slab(path),
      )
    );
  }

  source(path: string): SourceFile | undefined {
    let source = this.#loaded.get(path);
    if (source) return source;
    const slab = this.slab(path);
    if (slab?.status === "parsed") this.#loaded.set(path, (source = new SourceFile(path, slab)));
    return source;
  }

  #orRepaired<Result>(segment: Segment, read: () => Result, again: () => Result): Result {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof DamagedCache)) throw error;
      this.#repair(segment);
      this.#segments = undefined;
      return again();
    }
  }

  filesDeclaring(name: string): readonly SourceFile[] {
    return this.pathsWith(name, "declared").flatMap((path) => this.source(path) ?? []);
  }

  filesMentioning(name: string): readonly SourceFile[] {
    return this.pathsWith(name, "mentioned").flatMap((path) => this.source(path) ?? []);
  }

  /** As `filesDeclaring` and `filesMentioning`, without loading the files. */
  pathsWith(name: string, role: NameRole): string[] {
    const hash = addon().nameHash(name);
    const indexes = new Set<number>();
    this.#segments ??= new Set(this.#entries.flatMap((entry) => entry?.segment ?? []));
    for (const segment of this.#segments) {
      const places = this.#orRepaired(
        segment,
        () => segment.placesWith(hash, role),
        () => undefined,
      );
      if (!places) return this.pathsWith(name, role);
      for (const place of places) {
        const index = this.files.sourceIndex(segment.pathAt(place));
        if (this.#entries[index]?.segment === segment) indexes.add(index);
      }
    }
    return [...indexes].sort((a, b) => a - b).map((index) => this.files.sources[index]!);
  }

  /** Tells it that entries have moved to other segments. */
  entriesMoved(): void {
    this.#segments = undefined;
  }

  manifest<Content>(path: string, parse: (text: string, path: string) => Content): Content | undefined {
    let contents = this.#manifests.get(parse);
    if (!contents) this.#manifests.set(parse, (contents = new Map<string, unknown>()));
    if (!contents.has(path)) contents.set(path, this.#readManifest(path, parse));
    return contents.get(path) as Content | undefined;
  }

  #readManifest<Content>(path: string, parse: (text: string, path: string) => Content): Content | undefined {
    this.#manifestStamps.push(takeStamp(join(this.root, path)));
    try {
      const text = readText(join(this.root, path));
      return text === undefined ? undefined : parse(text, path);
    } catch (error) {
      const cause = causeOf(error).split("\n")[0]!.replace(/\.$/, "");
      this.note(`${cause.includes(path) ? cause : `${path}: ${cause}`}. Imports that depend on it may be unresolved.`);
      return undefined;
    }
  }

  /** Whether every manifest that was read, or found missing, is as it was. */
  get manifestsHold(): boolean {
    return this.#manifestStamps.every(isProvablyUnchanged);
  }

  note(text: string): void {
    this.notes.add(text);
  }
}
