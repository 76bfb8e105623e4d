// Cargo packages: their targets, default features and dependencies.
import { posix } from "node:path";
import { parse } from "smol-toml";
import type { Project } from "../../index/project.ts";
import { cached } from "../../resolve/memo.ts";

type Table = Record<string, unknown>;

const tableOf = (value: unknown): Table => (typeof value === "object" && value !== null ? (value as Table) : {});
const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const parseManifest = (text: string): Table => parse(text);
const crateName = (packageName: string) => packageName.replaceAll("-", "_");

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];
const TARGET_LISTS = ["bin", "test", "example", "bench"];

/** Joins root-relative paths. The root itself is `""`. */
export const joinPath = (...parts: string[]) => posix.join(...parts, ".").replace(/^\.$/, "");

export interface Package {
  readonly folder: string;
  readonly manifest: Table;
  /** The root file of its library, whether or not it has one. */
  readonly library: string;
  readonly libraryName: string | undefined;
  /** The crate roots that the manifest names. */
  readonly targets: readonly string[];
}

export class Cargo {
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  /** The nearest package at or above a folder. */
  readonly packageAround: (folder: string) => Package | undefined = cached((folder: string) => {
    const own = this.#packageIn(folder);
    return own ?? (folder === "" ? undefined : this.packageAround(joinPath(folder, "..")));
  });

  readonly #packageIn = cached((folder: string): Package | undefined => {
    const path = joinPath(folder, "Cargo.toml");
    if (!this.#project.has(path)) return undefined;
    const manifest = this.#project.manifest(path, parseManifest) ?? {};
    const { name, build } = tableOf(manifest.package);
    const library = joinPath(folder, textOf(tableOf(manifest.lib).path) ?? "src/lib.rs");
    const libraryName = textOf(tableOf(manifest.lib).name) ?? textOf(name);
    const paths = TARGET_LISTS.flatMap((kind) => listOf(manifest[kind])).map((target) => tableOf(target).path);
    const others = [...paths, build].flatMap((each) => (typeof each === "string" ? joinPath(folder, each) : []));
    return {
      folder,
      manifest,
      library,
      libraryName: libraryName && crateName(libraryName),
      targets: [library, ...others],
    };
  });

  #workspaceOf(member: Package): Package {
    const named = textOf(tableOf(member.manifest.package).workspace);
    let current = named === undefined ? member : this.#packageIn(joinPath(member.folder, named));
    while (current && !current.manifest.workspace) {
      current = current.folder === "" ? undefined : this.packageAround(joinPath(current.folder, ".."));
    }
    return current ?? member;
  }

  /** A package that names no edition is of 2015, where the paths of `use` start at the crate's root. */
  isOf2015({ manifest }: Package): boolean {
    return manifest.package !== undefined && (tableOf(manifest.package).edition ?? "2015") === "2015";
  }

  /** The crates that a package may name, each with its package if that is in the project. */
  readonly dependenciesOf = cached((user: Package) => {
    const found = new Map<string, Package | undefined>();
    const platforms = [user.manifest, ...Object.values(tableOf(user.manifest.target)).map(tableOf)];
    for (const table of platforms.flatMap((platform) => DEPENDENCY_TABLES.map((name) => tableOf(platform[name])))) {
      for (const [key, entry] of Object.entries(table)) {
        const { target, isRenamed } = this.#locate(user, key, tableOf(entry));
        const name = (isRenamed ? undefined : target?.libraryName) ?? crateName(key);
        found.set(name, found.get(name) ?? target);
      }
    }
    if (user.libraryName && !found.has(user.libraryName)) found.set(user.libraryName, user);
    return found;
  });

  #locate(user: Package, key: string, written: Table) {
    const workspace = this.#workspaceOf(user);
    const isInherited = written.workspace === true;
    const entry = isInherited ? tableOf(tableOf(tableOf(workspace.manifest.workspace).dependencies)[key]) : written;
    const at = ({ folder }: Package, { path }: Table) =>
      typeof path === "string" ? this.#packageIn(joinPath(folder, path)) : undefined;
    const patches = Object.values(tableOf(workspace.manifest.patch)).map((source) =>
      at(workspace, tableOf(tableOf(source)[textOf(entry.package) ?? key])),
    );
    const target = at(isInherited ? workspace : user, entry) ?? patches.find(Boolean);
    return { target, isRenamed: entry.package !== undefined };
  }

  readonly defaultFeaturesOf = cached((owner: Package): ReadonlySet<unknown> => {
    const features = tableOf(owner.manifest.features);
    const enabled = new Set(["default"]);
    for (const name of enabled) {
      for (const implied of listOf(features[name])) enabled.add(String(implied).split("/")[0]!);
    }
    return enabled;
  });
}
