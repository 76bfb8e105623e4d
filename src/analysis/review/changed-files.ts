// The files that differ between two states of a repository, and the codebase of the later state.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../../errors.ts";
import type { RevisedFile } from "../../index/revised-snapshot.ts";
import { hasReferences } from "../../languages/catalog.ts";
import { exclusionOf, exclusionsFor, isBuildFolder } from "../../workspace/exclusions.ts";
import { type Comparison, type Entry, areSame, readBlobs } from "../../workspace/git-states.ts";
import type { Settings } from "../../workspace/settings.ts";
import { SourceText } from "../../workspace/source-text.ts";
import type { Skipped } from "../../workspace/workspace.ts";
import { type FileVersion, readVersion, slabOfBytes } from "../changes.ts";
import type { Codebase } from "../codebase.ts";
import { refusalOf } from "../coverage.ts";
import type { Deadline } from "../deadline.ts";
import { revise } from "../revise.ts";
import { findRenames } from "./renamed-files.ts";

export interface ChangedFile {
  path: string;
  oldPath?: string;
  status: "added" | "untracked" | "modified" | "deleted" | "renamed";
  /** Only if each side that exists is code that parses. */
  before?: FileVersion | undefined;
  after?: FileVersion | undefined;
  /** Why its definitions were not compared, if it is code. */
  unread?: string | undefined;
}

const isRegular = ({ mode }: Entry) => mode.startsWith("100");
const plainText = (bytes: Buffer) => new SourceText(bytes).bytes.toString("latin1").replaceAll("\r\n", "\n");

/** Reads the contents of a comparison's files, from git or from the disk. */
class Contents {
  readonly #root: string;
  readonly #maxFileSize: number;
  readonly #read = new Map<string | Entry, Buffer | string>();

  constructor(root: string, maxFileSize: number) {
    this.#root = root;
    this.#maxFileSize = maxFileSize;
  }

  /** Spares a process for each. */
  prefetch(entries: readonly (Entry | undefined)[]): void {
    const ids = entries.flatMap((entry) =>
      entry?.id && isRegular(entry) && !this.#read.has(entry.id) ? entry.id : [],
    );
    const blobs = readBlobs(this.#root, ids, this.#maxFileSize);
    for (const id of ids) this.#read.set(id, blobs.get(id) ?? "larger than maxFileSize");
  }

  /** The bytes, or why there are none. */
  of(path: string, entry: Entry): Buffer | string {
    if (!isRegular(entry)) return "a link or submodule";
    if (entry.id) this.prefetch([entry]);
    else if (!this.#read.has(entry)) this.#read.set(entry, this.#fromDisk(join(this.#root, path)));
    return this.#read.get(entry.id ?? entry)!;
  }

  #fromDisk(path: string): Buffer | string {
    try {
      const stats = statSync(path);
      if (!stats.isFile()) return "not a regular file";
      return stats.size > this.#maxFileSize ? "larger than maxFileSize" : readFileSync(path);
    } catch (error) {
      return `unreadable: ${causeOf(error)}`;
    }
  }
}

export class ChangeSet {
  /** In path order. */
  readonly files: ChangedFile[] = [];
  /** Excluded folders that hold changes. */
  readonly skipped: Skipped[] = [];
  /** As the later state has it, whatever the work tree holds. */
  readonly codebase: Codebase;
  readonly comparison: Comparison;
  readonly #contents: Contents;
  readonly #isCode: (path: string) => boolean;
  readonly #root: string;

  /** Only the files that `isWanted` are compared; a file that was renamed counts under both names. */
  constructor(
    workTree: Codebase,
    comparison: Comparison,
    settings: Settings,
    deadline: Deadline,
    isWanted: (path: string) => boolean,
  ) {
    const { before, after } = comparison;
    this.comparison = comparison;
    this.#root = workTree.snapshot.root;
    const isCode = (this.#isCode = (path) => hasReferences(workTree.snapshot.files.languageAt(path)));
    this.#contents = new Contents(this.#root, settings.maxFileSize);

    const paths = this.#withoutExcluded([...after.keys()].sort(), settings, isWanted);
    const differing = paths.filter((path) => !areSame(before.get(path), after.get(path)));
    const stale = paths.filter((path) => !areSame(after.get(path), comparison.workTree.get(path)));
    this.#contents.prefetch([
      ...differing.filter(isCode).flatMap((path) => [before.get(path), after.get(path)]),
      ...stale.filter((path) => workTree.snapshot.familyAt(path)).map((path) => after.get(path)),
    ]);
    this.files = this.#pairUp(differing).filter(({ path, oldPath }) => isWanted(path) || isWanted(oldPath ?? path));
    for (const file of this.files) {
      if (isCode(file.path) || isCode(file.oldPath ?? ""))
        file.unread = deadline.isUp() ? "time ran out" : this.#parse(file);
    }

    const revision = new Map(stale.map((path) => [path, this.#revised(path, workTree, deadline)]));
    // What was compared must be what is resolved, also if the file has changed since, or is one that git ignores.
    for (const { path, after: version } of this.files) if (version) revision.set(path, { slab: version.file.slab });
    this.codebase = revise(workTree, revision);
  }

  /** A file as the later state has it; undefined if that is how the work tree has it. */
  textAfter(path: string): SourceText | undefined {
    const entry = this.comparison.after.get(path);
    const bytes = entry && !areSame(entry, this.comparison.workTree.get(path)) && this.#contents.of(path, entry);
    return Buffer.isBuffer(bytes) ? new SourceText(bytes) : undefined;
  }

  #withoutExcluded(paths: readonly string[], settings: Settings, isWanted: (path: string) => boolean): string[] {
    const { before, after, untracked } = this.comparison;
    const exclusions = exclusionsFor("", settings.excludeDirs, settings.maxDepth);
    const reported = new Set<string>();
    return paths.filter((path) => {
      for (const { index } of path.matchAll(/\//g)) {
        const folder = path.slice(0, index + 1);
        const isOutput = untracked.has(path) && isBuildFolder(folder);
        const reason = isOutput ? "build output, not tracked by git" : exclusionOf(exclusions, folder);
        if (!reason) continue;
        const isChanged = isWanted(path) && !areSame(before.get(path), after.get(path));
        if (isChanged && reported.size < reported.add(folder).size) this.skipped.push({ file: folder, reason });
        return false;
      }
      return true;
    });
  }

  #pairUp(paths: readonly string[]): ChangedFile[] {
    const { before, after, untracked } = this.comparison;
    const deleted = paths.filter((path) => !after.get(path));
    const added = paths.filter((path) => !before.get(path));
    // Git has compared the work tree with the index, but not with an older state.
    const unsure = new Set(paths.filter((path) => before.get(path) && after.get(path) && !after.get(path)!.id));
    const mayBeRenamed = deleted.length > 0 && added.length > 0;
    this.#contents.prefetch([
      ...[...unsure, ...(mayBeRenamed ? deleted : [])].map((path) => before.get(path)),
      ...(mayBeRenamed ? added : []).map((path) => after.get(path)),
    ]);
    const textOf = (path: string, entry = after.get(path)) => {
      const bytes = this.#contents.of(path, entry!);
      return typeof bytes === "string" ? undefined : plainText(bytes);
    };
    const origins = mayBeRenamed
      ? findRenames(
          deleted.map((path) => ({ path, text: textOf(path, before.get(path)) })),
          added.map((path) => ({ path, text: textOf(path) })),
        )
      : new Map<string, string>();
    const sources = new Set(origins.values());
    return paths.flatMap((path): ChangedFile | [] => {
      if (sources.has(path) || (unsure.has(path) && this.#isBackAsBefore(path))) return [];
      if (origins.has(path)) return { path, oldPath: origins.get(path)!, status: "renamed" };
      if (!before.get(path)) return { path, status: untracked.has(path) ? "untracked" : "added" };
      return { path, status: after.get(path) ? "modified" : "deleted" };
    });
  }

  #isBackAsBefore(path: string): boolean {
    const [old, current] = [this.comparison.before.get(path)!, this.comparison.after.get(path)!];
    const [was, is] = [this.#contents.of(path, old), this.#contents.of(path, current)];
    return old.mode === current.mode && Buffer.isBuffer(was) && Buffer.isBuffer(is) && was.equals(is);
  }

  /** Gives the reason if it cannot. Half a comparison would show every definition as added or removed. */
  #parse(file: ChangedFile): string | undefined {
    if (this.comparison.conflicts.has(file.path)) return "in conflict";
    const versions: (FileVersion | undefined)[] = [];
    const sides = [
      [file.oldPath ?? file.path, this.comparison.before],
      [file.path, this.comparison.after],
    ] as const;
    for (const [path, state] of sides) {
      const entry = state.get(path);
      const bytes = entry && this.#isCode(path) ? this.#contents.of(path, entry) : undefined;
      if (typeof bytes === "string") return bytes;
      const slab = bytes && slabOfBytes(path, bytes);
      if (slab && refusalOf(slab)) return refusalOf(slab);
      versions.push(bytes && readVersion(this.#root, path, bytes, slab));
    }
    [file.before, file.after] = versions;
    return undefined;
  }

  #revised(path: string, { snapshot }: Codebase, deadline: Deadline): RevisedFile | undefined {
    const entry = this.comparison.after.get(path);
    if (!entry || !isRegular(entry)) return undefined;
    const read = () => {
      const bytes = this.#contents.of(path, entry);
      if (typeof bytes === "string") throw new Error(`It is ${bytes}.`);
      return bytes;
    };
    const bytes = snapshot.familyAt(path) && !deadline.isUp() ? this.#contents.of(path, entry) : undefined;
    return { read, slab: Buffer.isBuffer(bytes) ? slabOfBytes(path, bytes) : undefined };
  }
}
