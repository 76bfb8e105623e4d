// package.json and tsconfig.json, as far as they decide what a specifier means.
import type { Project } from "../../index/project.ts";
import { cached } from "../../resolve/memo.ts";
import { isJsonObject, parseJson } from "../../workspace/json.ts";
import { folderOf, joinPath } from "../paths.ts";

type Json = Record<string, unknown>;

function parseObject(text: string, path: string): Json {
  const content = parseJson(text, path) ?? {};
  if (!isJsonObject(content)) throw new Error("it does not hold an object");
  return content;
}

export const objectIn = (value: unknown): Json => (isJsonObject(value) ? value : {});
export const stringsIn = (value: unknown) => [value].flat().filter((each) => typeof each === "string");

export interface Package {
  folder: string;
  content: Json;
}

/** Folders are root-relative. */
export interface CompilerOptions {
  baseUrl?: string;
  paths?: { folder: string; patterns: Json };
  rootDirs?: string[];
  rootDir?: string;
  outDir?: string;
  customConditions?: string[];
}

export class Manifests {
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  packageAt(folder: string): Package | undefined {
    const path = joinPath(folder, "package.json");
    const content = this.#project.has(path) ? this.#project.manifest(path, parseObject) : undefined;
    return content && { folder, content };
  }

  /** The packages at and above a folder, nearest first. */
  readonly packagesAround = cached((folder: string): readonly Package[] => {
    const own = this.packageAt(folder);
    return [...(own ? [own] : []), ...(folder === "" ? [] : this.packagesAround(folderOf(folder)))];
  });

  #packagesByName: Map<unknown, Package[]> | undefined;

  packagesNamed(name: string): readonly Package[] {
    if (!this.#packagesByName) {
      this.#packagesByName = new Map();
      for (const found of this.#project
        .filesNamed("package.json")
        .flatMap((path) => this.packageAt(folderOf(path)) ?? [])) {
        this.#packagesByName.set(found.content.name, [...(this.#packagesByName.get(found.content.name) ?? []), found]);
      }
    }
    return this.#packagesByName.get(name) ?? [];
  }

  /** The options of the nearest config, then those of the configs beside it that it refers to. */
  readonly optionsFor = cached((folder: string): readonly CompilerOptions[] => {
    const path = ["tsconfig.json", "jsconfig.json"]
      .map((name) => joinPath(folder, name))
      .find((each) => this.#project.has(each));
    if (!path) return folder === "" ? [] : this.optionsFor(folderOf(folder));
    const references = [this.#project.manifest(path, parseObject)?.references].flat();
    const beside = references.flatMap((each) => stringsIn(objectIn(each).path)).map((each) => joinPath(folder, each));
    return [path, ...beside.filter((each) => each.endsWith(".json") && folderOf(each) === folder)].map((each) =>
      this.#optionsIn(each, folder, []),
    );
  });

  #optionsIn(path: string, configDir: string, extending: readonly string[]): CompilerOptions {
    if (extending.includes(path)) {
      this.#project.note(`${path} extends itself.`);
      return {};
    }
    const config = this.#project.manifest(path, parseObject) ?? {};
    const folder = folderOf(path);
    const options: CompilerOptions = {};
    for (const specifier of stringsIn(config.extends)) {
      const base = this.#findBase(specifier, folder);
      if (base) Object.assign(options, this.#optionsIn(base, configDir, [...extending, path]));
      else if (specifier.startsWith(".")) this.#project.note(`${path} extends ${specifier}, which could not be read.`);
    }
    const own = objectIn(config.compilerOptions);
    const place = (value: string) =>
      value.startsWith("${configDir}") ? joinPath(configDir, value.slice(12)) : joinPath(folder, value);
    for (const key of ["baseUrl", "rootDir", "outDir"] as const)
      if (typeof own[key] === "string") options[key] = place(own[key]);
    if (own.rootDirs) options.rootDirs = stringsIn(own.rootDirs).map(place);
    if (own.customConditions) options.customConditions = stringsIn(own.customConditions);
    if (isJsonObject(own.paths)) {
      const fromConfigDir = (target: string) => target.replace("${configDir}", () => `/${configDir}`);
      const patterns = Object.entries(own.paths).map(([pattern, targets]) => [
        pattern,
        stringsIn(targets).map(fromConfigDir),
      ]);
      options.paths = { folder, patterns: Object.fromEntries(patterns) as Json };
    }
    return options;
  }

  #findBase(specifier: string, folder: string): string | undefined {
    const [name, subpath] = splitSpecifier(specifier);
    const places = specifier.startsWith(".")
      ? [joinPath(folder, specifier)]
      : [
          ...this.packagesNamed(name).map((each) => joinPath(each.folder, subpath)),
          ...this.packagesAround(folder).map((each) => joinPath(each.folder, "node_modules", specifier)),
        ];
    return places
      .flatMap((place) => (place.endsWith(".json") ? place : [`${place}.json`, `${place}/tsconfig.json`]))
      .find((path) => this.#project.manifest(path, parseObject));
  }
}

/** `@scope/name/sub` gives `@scope/name` and `./sub`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const name = /^(@[^/]*\/)?[^/]*/.exec(specifier)![0];
  return [name, `.${specifier.slice(name.length)}`];
}
