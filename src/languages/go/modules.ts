// From an import path to a folder: go.mod, go.work, vendor folders and GOPATH.
import { posix, sep } from "node:path";
import type { Project } from "../../index/project.ts";
import { cached } from "../../resolve/memo.ts";

/** The folder of a package, or why there is none. */
export type Location = { folder: string } | "outside" | "missing";

/** A module path and the folder that holds that module. */
type Mount = readonly [modulePath: string, folder: string];

interface Manifest {
  modulePath: string | undefined;
  /** Folders of the modules that a go.work uses. */
  uses: string[];
  /** Modules that are replaced by a local folder. */
  replacements: Mount[];
}

const WORD = /"[^"]*"|`[^`]*`|\/\/.*|=>|[()]|(?:(?!\/\/|=>)[^\s()])+/g;
const RELATIVE = /^\.\.?(?:[\\/]|$)/;

const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const joinFolder = (...parts: string[]) => posix.join(...parts, "x").slice(0, -2);

/** The directives of a go.mod or go.work, with blocks written out. */
function directivesOf(text: string): string[][] {
  const directives: string[][] = [];
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words = (line.match(WORD) ?? []).filter((word) => !word.startsWith("//"));
    const plain = words.map((word) => word.replace(/^["`]|["`]$/g, ""));
    if (words[0] === ")") block = undefined;
    else if (words.at(-1) === "(") block = words[0];
    else if (words.length > 0) directives.push(block ? [block, ...plain] : plain);
  }
  if (block) throw new Error(`the ${block} block is not closed`);
  return directives;
}

function parseManifest(text: string, path: string): Manifest {
  const manifest: Manifest = { modulePath: undefined, uses: [], replacements: [] };
  const local = (target: string) => joinFolder(parentOf(path), target.replaceAll("\\", "/"));
  const directives = directivesOf(text);
  for (const [verb, subject, ...rest] of directives) {
    if (subject === undefined) continue;
    const target = rest[rest.indexOf("=>") + 1] ?? "";
    if (verb === "module") manifest.modulePath = subject;
    else if (verb === "use") manifest.uses.push(local(subject));
    else if (verb === "replace" && RELATIVE.test(target)) manifest.replacements.push([subject, local(target)]);
  }
  // An empty go.mod is the usual way to cut a folder out of a module.
  const isBlank = directives.length === 0;
  if (path.endsWith(".mod") && manifest.modulePath === undefined && !isBlank) throw new Error("it names no module");
  return manifest;
}

/** Only the standard library has paths without a dot in their first segment. */
export const isStandard = (importPath: string) => !importPath.split("/")[0]!.includes(".");

export class Modules {
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  locate(importPath: string, from: string): Location {
    if (RELATIVE.test(importPath)) return this.#existing(joinFolder(from, importPath)) ?? "missing";
    const home = this.#homeOf(from);
    if (home === undefined) return this.#inGopath(importPath, from) ?? this.#inModules("")(importPath);
    return this.#inModules(home)(importPath);
  }

  readonly #homeOf = cached((folder: string) => this.#nearest("go.mod", folder));

  /** For the module in one folder, where each of its imports leads. */
  readonly #inModules = cached((home: string) => {
    const inUse = new Map(this.#mountsInUse(home));
    // A module of the project that nothing links to is still the code that its path names.
    const folderOf = (modulePath: string) => inUse.get(modulePath) ?? this.#uniqueModules().get(modulePath);
    const ownPath = this.#manifest(home, "go.mod")?.modulePath;
    return cached((importPath: string): Location => {
      let isClaimed = false;
      for (let prefix = importPath; prefix; prefix = parentOf(prefix)) {
        const folder = folderOf(prefix);
        if (folder === undefined || folder.startsWith("..")) continue;
        const rest = importPath.slice(prefix.length);
        const found = this.#existing(joinFolder(folder, `.${rest}`));
        if (found) return found;
        // `example.com/m/v2` is another module than `example.com/m`.
        isClaimed ||= !/^\/v\d+(?:\/|$)/.test(rest);
      }
      // Go's own library is a module whose packages have no prefix.
      const found = this.#existing(joinFolder(home, ownPath === "std" ? "" : "vendor", importPath));
      if (found) return found;
      return isClaimed || (ownPath === undefined && this.#looksLocal(importPath)) ? "missing" : "outside";
    });
  });

  /** Later ones prevail. */
  #mountsInUse(home: string): Mount[] {
    const workFolder = this.#nearest("go.work", home);
    const work = workFolder === undefined ? undefined : this.#manifest(workFolder, "go.work");
    const isMember = work?.uses.includes(home) === true;
    const members = isMember ? [...work.uses, home] : [home];
    return [
      ...members.flatMap((folder) => this.#manifest(folder, "go.mod")?.replacements ?? []),
      ...(isMember ? work.replacements : []),
      ...members.flatMap((folder) => this.#mountAt(folder)),
    ];
  }

  #mountAt(folder: string): Mount[] {
    const modulePath = this.#manifest(folder, "go.mod")?.modulePath;
    return modulePath === undefined ? [] : [[modulePath, folder]];
  }

  #unique: Map<string, string | undefined> | undefined;

  /** Without those that two folders claim, and those that Go's tools pass over or that would hide the library. */
  #uniqueModules(): Map<string, string | undefined> {
    if (this.#unique) return this.#unique;
    const unique = new Map<string, string | undefined>();
    const paths = this.#project.filesNamed("go.mod").filter((path) => !path.split("/").includes("testdata"));
    for (const [modulePath, folder] of paths.flatMap((path) => this.#mountAt(parentOf(path)))) {
      if (!isStandard(modulePath)) unique.set(modulePath, unique.has(modulePath) ? undefined : folder);
    }
    return (this.#unique = unique);
  }

  /** Without a go.mod, a path is a folder under an enclosing `vendor` or `src`, which may lie above the root. */
  #inGopath(importPath: string, from: string): Location | undefined {
    const root = `${this.#project.root.replaceAll(sep, "/")}/`;
    for (let folder = joinFolder(root, from); folder; folder = parentOf(folder)) {
      const base = folder.endsWith("/src") ? folder : `${folder}/vendor`;
      for (const path of [importPath, importPath.replace(/\/v\d+(?=\/|$)/, "")]) {
        const absolute = `${base}/${path}/`;
        const found = absolute.startsWith(root) && this.#existing(absolute.slice(root.length, -1));
        if (found) return found;
      }
    }
    return undefined;
  }

  /** With no module path to go by, a path that ends like one of the project's folders cannot be called outside. */
  #looksLocal(importPath: string): boolean {
    const segments = importPath.split("/");
    const fits = (_: string, index: number) => index > 0 && this.#existing(segments.slice(index).join("/"));
    if (isStandard(importPath) || !segments.some(fits)) return false;
    this.#project.note(
      "No go.mod gives the module path of some Go files, so imports between their packages are unresolved.",
    );
    return true;
  }

  #existing(folder: string): Location | undefined {
    return this.#project.filesIn(folder).some((path) => path.endsWith(".go")) ? { folder } : undefined;
  }

  #manifest(folder: string, name: string): Manifest | undefined {
    const path = posix.join(folder, name);
    return folder.startsWith("..") ? undefined : this.#project.manifest(path, parseManifest);
  }

  /** A go.work is often ignored by git, so the walk's list of files cannot tell where one is. */
  #nearest(name: string, from: string): string | undefined {
    for (let folder = from; ; folder = parentOf(folder)) {
      if (this.#project.has(posix.join(folder, name)) || this.#manifest(folder, name)) return folder;
      if (folder === "") return undefined;
    }
  }
}
