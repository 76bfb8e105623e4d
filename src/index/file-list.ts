import { languageOfPath } from "../languages/catalog.ts";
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
  /** Those in a language that we read. */
  readonly sources: readonly string[];
  #packedSources: Buffer | undefined;
  #byFolder: Map<string, string[]> | undefined;
  #byBasename: Map<string, string[]> | undefined;

  constructor(paths: readonly string[]) {
    this.paths = paths;
    this.sources = paths.filter(languageOfPath);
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
