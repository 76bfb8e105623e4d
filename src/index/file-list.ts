import { type Language, languageOfPath } from "../languages/catalog.ts";
import { packPaths } from "./stamps.ts";

function groupPaths(paths: readonly string[], keyOf: (path: string, lastSlash: number) => string) {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const key = keyOf(path, path.lastIndexOf("/"));
    if (!groups.get(key)?.push(path)) groups.set(key, [path]);
  }
  return groups;
}

/** The paths of a workspace, with lookups that are made on first use and last while only contents change. */
export class FileList {
  /** Sorted. */
  readonly paths: readonly string[];
  /** Those that have facts: by default, all in a language that we read, less data and prose. */
  readonly sources: readonly string[];
  /** The language of each further source, such as a script that has no extension. */
  readonly extras: ReadonlyMap<string, Language>;
  #packedSources: Buffer | undefined;
  #byFolder: Map<string, string[]> | undefined;
  #byBasename: Map<string, string[]> | undefined;

  constructor(paths: readonly string[], extras: ReadonlyMap<string, Language> = new Map()) {
    this.paths = paths;
    this.extras = extras;
    this.sources = paths.filter((path) => languageOfPath(path)?.family !== undefined || extras.has(path));
  }

  languageAt(path: string): Language | undefined {
    return this.extras.get(path) ?? languageOfPath(path);
  }

  get packedSources(): Buffer {
    return (this.#packedSources ??= packPaths(this.sources));
  }

  equals(paths: readonly string[]): boolean {
    return paths.length === this.paths.length && paths.every((path, index) => path === this.paths[index]);
  }

  has(path: string): boolean {
    return this.paths[firstAtOrAfter(this.paths, path)] === path;
  }

  hasFolder(folder: string): boolean {
    return folder === "" || (this.paths[firstAtOrAfter(this.paths, `${folder}/`)]?.startsWith(`${folder}/`) ?? false);
  }

  /** The place of a path in `sources`, or -1. */
  sourceIndex(path: string): number {
    const index = firstAtOrAfter(this.sources, path);
    return this.sources[index] === path ? index : -1;
  }

  filesIn(folder: string): readonly string[] {
    this.#byFolder ??= groupPaths(this.paths, (path, slash) => path.slice(0, Math.max(0, slash)));
    return this.#byFolder.get(folder) ?? [];
  }

  filesNamed(basename: string): readonly string[] {
    this.#byBasename ??= groupPaths(this.paths, (path, slash) => path.slice(slash + 1));
    return this.#byBasename.get(basename) ?? [];
  }
}

function firstAtOrAfter(sorted: readonly string[], path: string): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < path) low = middle + 1;
    else high = middle;
  }
  return low;
}
