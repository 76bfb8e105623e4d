// A snapshot in which some files are otherwise: as they were before an edit, as git has them, or as a plan would leave them.
import { causeOf } from "../errors.ts";
import { languageNamed } from "../languages/catalog.ts";
import type { SourceFile } from "../native/facts/index.ts";
import type { Slab } from "../native/slab.ts";
import { decodeText } from "../workspace/text.ts";
import { FileList } from "./file-list.ts";
import type { NameRole } from "./name-table.ts";
import type { FileSummary } from "./segment.ts";
import { Snapshot } from "./snapshot.ts";

export interface RevisedFile {
  /** None if it is not source. */
  slab?: Slab | undefined;
  /** Its bytes, for a file that may turn out to be a manifest. */
  read?: (() => Buffer) | undefined;
}

/** By path; undefined for a file that is not there. */
export type Revision = ReadonlyMap<string, RevisedFile | undefined>;

function revisedList({ files }: Snapshot, revision: Revision): FileList {
  if ([...revision].every(([path, file]) => files.has(path) === (file !== undefined))) return files;
  const present = [...revision.keys()].filter((path) => revision.get(path));
  const extras = new Map(files.extras);
  for (const [path, file] of revision) if (file?.slab) extras.set(path, languageNamed(file.slab.language)!);
  return new FileList([...files.paths.filter((path) => !revision.has(path)), ...present].sort(), extras);
}

/** All other files are the very objects of the base, so their definitions and expressions are the same in both. */
export class RevisedSnapshot extends Snapshot {
  readonly #base: Snapshot;
  readonly #revision: Revision;
  readonly #revised: Snapshot;
  readonly #manifests = new Map<unknown, Map<string, unknown>>();

  constructor(base: Snapshot, revision: Revision) {
    super(base.root, revisedList(base, revision), [], new Map(), () => undefined);
    const paths = [...revision.keys()].filter((path) => revision.get(path)?.slab).sort();
    this.#base = base;
    this.#revision = revision;
    this.#revised = Snapshot.of(base.root, paths, new Map(paths.map((path) => [path, revision.get(path)!.slab!])));
  }

  #holderOf(path: string): Snapshot {
    return this.#revision.has(path) ? this.#revised : this.#base;
  }

  override summary(path: string): FileSummary | undefined {
    return this.#holderOf(path).summary(path);
  }

  override forEachSummary(visit: (path: string, summary: FileSummary) => void): void {
    for (const path of this.files.sources) {
      const summary = this.summary(path);
      if (summary) visit(path, summary);
    }
  }

  override slab(path: string): Slab | undefined {
    return this.#holderOf(path).slab(path);
  }

  override source(path: string): SourceFile | undefined {
    return this.#holderOf(path).source(path);
  }

  override pathsWith(name: string, role: NameRole): string[] {
    const kept = this.#base.pathsWith(name, role).filter((path) => !this.#revision.has(path));
    return [...kept, ...this.#revised.pathsWith(name, role)].sort();
  }

  override manifest<Content>(path: string, parse: (text: string, path: string) => Content): Content | undefined {
    if (!this.#revision.has(path)) return this.#base.manifest(path, parse);
    const contents = this.#manifests.get(parse) ?? new Map<string, unknown>();
    this.#manifests.set(parse, contents);
    if (!contents.has(path)) {
      try {
        const bytes = this.#revision.get(path)?.read?.();
        contents.set(path, bytes && parse(decodeText(bytes), path));
      } catch (error) {
        contents.set(path, undefined);
        this.note(`${path}: ${causeOf(error).split("\n")[0]} Imports that depend on it may be unresolved.`);
      }
    }
    return contents.get(path) as Content | undefined;
  }
}
