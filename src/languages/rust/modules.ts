// The tree of modules. It is climbed from a file and never walked from a crate's root, so few files are loaded.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Definition, Scope, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { type Value, defined } from "../../resolve/values.ts";
import { meetsConditions, pathsOf } from "./attributes.ts";
import { Cargo, type Package, joinPath } from "./cargo.ts";

const FOLDER_OWNERS = ["mod.rs", "lib.rs", "main.rs"];
/** Ends a cycle of `#[path]` attributes. */
const MAX_DEPTH = 64;

/** `mod name;` */
export const isModuleDeclaration = ({ kind, form }: Definition) => kind === "import" && form === "mod";
const isModuleScope = (scope: Scope) => scope.id === 0 || scope.owner?.kind === "module";
const stemOf = (file: SourceFile) => posix.basename(file.path, ".rs");

export function moduleAround(from: Scope): Scope {
  let scope = from;
  while (!isModuleScope(scope)) scope = scope.parent!;
  return scope;
}

export const moduleValue = (module: Scope): Value =>
  module.id === 0 ? { is: "module", file: module.file } : defined([module.owner!]);

/** The inside of a value that is a module. */
export function scopeOfModule(value: Value): Scope | undefined {
  if (value.is === "module") return value.file.top;
  return value.is === "defined" && value.definitions[0]!.kind === "module" ? value.definitions[0]!.body : undefined;
}

export class Modules {
  readonly cargo: Cargo;
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
    this.cargo = new Cargo(project);
  }

  packageOf(file: SourceFile): Package | undefined {
    return file.isOutside ? undefined : this.cargo.packageAround(file.folder);
  }

  /** The files of `mod name;`. There are several where `cfg_attr` chooses the path. */
  readonly filesOf = cached((declaration: Definition): SourceFile[] => {
    const { file, name } = declaration;
    const inline: string[] = [];
    for (let owner = declaration.parent; owner; owner = owner.parent) {
      if (owner.kind === "module") inline.unshift(pathsOf(owner)[0] ?? owner.name);
    }
    const folder = joinPath(this.#ownsFolder(file) ? file.folder : joinPath(file.folder, stemOf(file)), ...inline);
    const written = pathsOf(declaration).map((path) => joinPath(inline.length > 0 ? folder : file.folder, path));
    const plain = joinPath(folder, name.replace(/^r#/, ""));
    const sources = (paths: string[]) => paths.flatMap((path) => this.#project.source(path) ?? []);
    return written.length > 0 ? sources(written) : sources([`${plain}.rs`, `${plain}/mod.rs`]).slice(0, 1);
  });

  /** Crate roots, `mod.rs` and files named by `#[path]` have their modules beside them; `a.rs` has them in `a/`. */
  #ownsFolder(file: SourceFile): boolean {
    if (FOLDER_OWNERS.includes(posix.basename(file.path)) || this.#isTarget(file)) return true;
    return !this.#project.hasFolder(joinPath(file.folder, stemOf(file)));
  }

  #isTarget(file: SourceFile): boolean {
    return this.packageOf(file)?.targets.includes(file.path) === true;
  }

  readonly #declarationsIn = cached((path: string): Map<SourceFile, Definition> => {
    const declarations = this.#project.source(path)?.definitionsOfKind(["import"]).filter(isModuleDeclaration) ?? [];
    return new Map(declarations.reverse().flatMap((each) => this.filesOf(each).map((file) => [file, each] as const)));
  });

  readonly #declarationsInFolder = cached((folder: string) => {
    const paths = this.#project.filesIn(folder).filter((path) => path.endsWith(".rs"));
    return new Map(paths.reverse().flatMap((path) => [...this.#declarationsIn(path)]));
  });

  /** The `mod` that makes a file a module; none for a crate's root. */
  readonly declarationOf = cached((file: SourceFile): Definition | undefined => {
    const basename = posix.basename(file.path);
    if (file.isOutside || basename === "lib.rs" || this.#isTarget(file)) return undefined;
    const folder = basename === "mod.rs" && file.folder !== "" ? joinPath(file.folder, "..") : file.folder;
    for (const path of [`${folder}.rs`, ...FOLDER_OWNERS.map((name) => joinPath(folder, name))]) {
      const found = path === file.path ? undefined : this.#declarationsIn(path).get(file);
      if (found) return found;
    }
    if (basename === "main.rs") return undefined;
    // An inline module, `#[path]` or a root of another name declares it, from this folder or one above.
    const top = this.packageOf(file)?.folder ?? "";
    for (let current = file.folder; ; current = joinPath(current, "..")) {
      const found = this.#declarationsInFolder(current).get(file);
      if (found || current === top) return found;
    }
  });

  parentOf(module: Scope): Scope | undefined {
    const scope = module.id === 0 ? this.declarationOf(module.file)?.scope : module.parent;
    return scope && moduleAround(scope);
  }

  /** A module and those around it, up to its crate's root. */
  readonly chainOf = cached((module: Scope): readonly Scope[] => {
    const chain = [module];
    for (let parent; chain.length < MAX_DEPTH && (parent = this.parentOf(chain.at(-1)!));) chain.push(parent);
    return chain;
  });

  /** A file that no `mod` in sight declares is taken to belong to the crate whose folder it is in. */
  readonly rootOf = cached((file: SourceFile): Scope => {
    const top = this.chainOf(file.top).at(-1)!.file;
    const owner = this.packageOf(top);
    if (!owner || this.#isTarget(top) || top.path.endsWith("main.rs") || /(^|\/)bin(\/|$)/.test(top.folder))
      return top.top;
    const folder = posix.dirname(owner.library);
    if (!top.path.startsWith(`${folder}/`) || folder === owner.folder) return top.top;
    return (this.#project.source(owner.library) ?? this.#project.source(joinPath(folder, "main.rs")) ?? top).top;
  });

  /** Whether the usual build, with default features, has a definition. */
  readonly isBuilt = cached((definition: Definition): boolean => {
    const owner = this.packageOf(definition.file);
    const features = owner && this.cargo.defaultFeaturesOf(owner);
    let current: Definition | undefined = definition;
    for (let depth = 0; current && depth < MAX_DEPTH; depth++) {
      if (!meetsConditions(current, features)) return false;
      current = current.parent ?? this.declarationOf(current.file);
    }
    return true;
  });

  /** Twins in their order of preference. */
  builtFirst(definitions: readonly Definition[]): readonly Definition[] {
    if (definitions.length < 2) return definitions;
    return definitions.toSorted((a, b) => Number(this.isBuilt(b)) - Number(this.isBuilt(a)));
  }
}
