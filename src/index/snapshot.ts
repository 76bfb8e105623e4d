import { join } from "node:path";
import { causeOf } from "../errors.ts";
import { addon } from "../native/addon.ts";
import { SourceFile } from "../native/facts/index.ts";
import { Section, type Slab } from "../native/slab.ts";
import { readText } from "../workspace/text.ts";
import type { Project } from "./project.ts";

function groupPaths(paths: readonly string[], keyOf: (path: string, lastSlash: number) => string) {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const key = keyOf(path, path.lastIndexOf("/"));
    const group = groups.get(key);
    if (group) group.push(path);
    else groups.set(key, [path]);
  }
  return groups;
}

/** The files of a workspace at one moment, with their facts. */
export class Snapshot implements Project {
  readonly root: string;
  readonly paths: readonly string[];
  readonly notes = new Set<string>();
  readonly #slabs: ReadonlyMap<string, Slab>;
  readonly #pathSet: ReadonlySet<string>;
  readonly #sources = new Map<string, SourceFile>();
  readonly #manifests = new Map<unknown, Map<string, unknown>>();
  readonly #pathsByHash = new Map<number, Map<number, string[]>>();
  #byFolder: Map<string, string[]> | undefined;
  #byBasename: Map<string, string[]> | undefined;
  #folders: Set<string> | undefined;

  constructor(root: string, paths: readonly string[], slabs: ReadonlyMap<string, Slab>) {
    this.root = root;
    this.paths = paths;
    this.#pathSet = new Set(paths);
    this.#slabs = slabs;
  }

  has(path: string): boolean {
    return this.#pathSet.has(path);
  }

  /** What the addon made of a source file, also if it refused it. */
  slab(path: string): Slab | undefined {
    return this.#slabs.get(path);
  }

  source(path: string): SourceFile | undefined {
    let source = this.#sources.get(path);
    if (source) return source;
    const slab = this.#slabs.get(path);
    if (slab?.status === "parsed") this.#sources.set(path, (source = new SourceFile(path, slab)));
    return source;
  }

  filesIn(folder: string): readonly string[] {
    this.#byFolder ??= groupPaths(this.paths, (path, slash) => path.slice(0, Math.max(0, slash)));
    return this.#byFolder.get(folder) ?? [];
  }

  hasFolder(folder: string): boolean {
    if (!this.#folders) {
      const folders = (this.#folders = new Set([""]));
      for (let path of this.paths) {
        while (!folders.has((path = path.slice(0, Math.max(0, path.lastIndexOf("/")))))) folders.add(path);
      }
    }
    return this.#folders.has(folder);
  }

  filesNamed(basename: string): readonly string[] {
    this.#byBasename ??= groupPaths(this.paths, (path, slash) => path.slice(slash + 1));
    return this.#byBasename.get(basename) ?? [];
  }

  filesDeclaring(name: string): readonly SourceFile[] {
    return this.#filesWith(name, Section.declaredNames);
  }

  filesMentioning(name: string): readonly SourceFile[] {
    return this.#filesWith(name, Section.mentionedNames);
  }

  #filesWith(name: string, section: number): SourceFile[] {
    let table = this.#pathsByHash.get(section);
    if (!table) {
      this.#pathsByHash.set(section, (table = new Map<number, string[]>()));
      for (const path of this.paths) {
        for (const hash of this.#slabs.get(path)?.section(section) ?? []) {
          const paths = table.get(hash);
          if (!paths) table.set(hash, [path]);
          else if (paths.at(-1) !== path) paths.push(path);
        }
      }
    }
    return (table.get(addon().nameHash(name)) ?? []).map((path) => this.source(path)!);
  }

  manifest<Content>(path: string, parse: (text: string, path: string) => Content): Content | undefined {
    let contents = this.#manifests.get(parse);
    if (!contents) this.#manifests.set(parse, (contents = new Map<string, unknown>()));
    if (!contents.has(path)) contents.set(path, this.#readManifest(path, parse));
    return contents.get(path) as Content | undefined;
  }

  #readManifest<Content>(path: string, parse: (text: string, path: string) => Content): Content | undefined {
    try {
      const text = readText(join(this.root, path));
      return text === undefined ? undefined : parse(text, path);
    } catch (error) {
      const cause = causeOf(error).split("\n")[0]!.replace(/\.$/, "");
      this.note(`${cause.includes(path) ? cause : `${path}: ${cause}`}. Imports that depend on it may be unresolved.`);
      return undefined;
    }
  }

  note(text: string): void {
    this.notes.add(text);
  }
}
