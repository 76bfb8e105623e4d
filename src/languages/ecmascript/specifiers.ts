// From an import's specifier to a file, as Node and TypeScript find it but with nothing installed or built.
import { isBuiltin } from "node:module";
import picomatch from "picomatch";
import { type Options, exports as resolveExports, imports as resolveImports } from "resolve.exports";
import type { Project } from "../../index/project.ts";
import type { SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { type CompilerOptions, Manifests, type Package, objectIn, splitSpecifier, stringsIn } from "./manifests.ts";
import { folderOf, joinPath } from "../paths.ts";

/** A file's path, or why there is none. */
export type Found = { path: string } | "outside" | "missing";

const TYPESCRIPT = [".ts", ".tsx", ".d.ts"];
const JAVASCRIPT = [".js", ".jsx", ".mjs", ".cjs", ".json"];
const COMPONENTS = [".vue", ".svelte"];
const COMPILED_FROM: Record<string, string[]> = {
  ".js": TYPESCRIPT,
  ".jsx": [".tsx"],
  ".mjs": [".mts", ".d.mts"],
  ".cjs": [".cts", ".d.cts"],
};
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const WORKSPACE_FILES = ["pnpm-workspace.yaml", "lerna.json", "rush.json"];

/** Finds files for importers of one language, which prefer that language's files. */
class Finder {
  readonly #project: Project;
  readonly #manifests: Manifests;
  readonly #isTypeScript: boolean;
  readonly #extensions: string[];

  constructor(project: Project, manifests: Manifests, isTypeScript: boolean) {
    this.#project = project;
    this.#manifests = manifests;
    this.#isTypeScript = isTypeScript;
    this.#extensions = (
      isTypeScript ? [TYPESCRIPT, JAVASCRIPT, COMPONENTS] : [JAVASCRIPT, TYPESCRIPT, COMPONENTS]
    ).flat();
  }

  find(specifier: string, folder: string, isRequire: boolean): Found {
    const options = this.#manifests.optionsFor(folder);
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const target = joinPath(folder, specifier.replace(/\?.*/, ""));
      const path = /(^|\/)\.*$/.test(specifier) ? this.#inFolder(target) : this.#at(target);
      return foundAt(path ?? this.#inRootDirs(target, options[0]?.rootDirs ?? []));
    }
    if (specifier.startsWith("node:")) return "outside";
    const mapped = options.map((each) => this.#mapped(specifier, each));
    const found = mapped.find((each) => typeof each === "object") ?? this.#inPackages(specifier, folder, isRequire);
    // No package can have such a name, so it is an alias that some bundler knows.
    return found === "outside" && (mapped.includes("missing") || /^(@\/|[~/#$])/.test(specifier)) ? "missing" : found;
  }

  #file(path: string): string | undefined {
    const has = (each: string) => this.#project.has(each);
    if (!this.#isTypeScript && has(path)) return path;
    const extension = /\.[cm]?jsx?$/.exec(path)?.[0] ?? "";
    const sources = COMPILED_FROM[extension]?.map((each) => path.slice(0, -extension.length) + each) ?? [];
    return [...sources, path].find(has) ?? this.#withExtension(path);
  }

  #withExtension(path: string): string | undefined {
    const extension = this.#extensions.find((each) => this.#project.has(path + each));
    return extension && path + extension;
  }

  #inFolder(folder: string): string | undefined {
    const own = this.#manifests.packageAt(folder);
    return (own && this.#entryOf(own)) ?? this.#withExtension(joinPath(folder, "index"));
  }

  #at(path: string): string | undefined {
    return this.#file(path) ?? this.#inFolder(path);
  }

  #inRootDirs(target: string, rootDirs: readonly string[]): string | undefined {
    const home = rootDirs.find((each) => target.startsWith(`${each}/`));
    return home === undefined
      ? undefined
      : rootDirs.map((each) => this.#at(joinPath(each, target.slice(home.length)))).find(Boolean);
  }

  /** By `paths`, where an exact pattern and then the longest prefix wins, or else by `baseUrl`. */
  #mapped(specifier: string, { baseUrl, paths }: CompilerOptions): Found {
    const prefixLength = (pattern: string) => (pattern.includes("*") ? pattern.indexOf("*") : Number.MAX_SAFE_INTEGER);
    const [pattern] = Object.keys(paths?.patterns ?? {})
      .filter((each) => wildcardIn(each, specifier) !== undefined)
      .sort((a, b) => prefixLength(b) - prefixLength(a));
    const targets = pattern === undefined ? [] : stringsIn(paths!.patterns[pattern]);
    const places = targets.map((target) => {
      const filled = target.replace("*", () => wildcardIn(pattern!, specifier)!);
      return joinPath(target.startsWith("/") ? "" : (baseUrl ?? paths!.folder), filled);
    });
    if (baseUrl !== undefined && !isBuiltin(specifier)) places.push(joinPath(baseUrl, specifier));
    const path = places.map((place) => this.#at(place)).find(Boolean);
    if (path) return { path };
    return pattern && pattern !== "*" && !targets.some((target) => target.includes("node_modules"))
      ? "missing"
      : "outside";
  }

  #inPackages(specifier: string, folder: string, isRequire: boolean): Found {
    if (isBuiltin(specifier)) return "outside";
    const around = this.#manifests.packagesAround(folder);
    if (specifier.startsWith("#"))
      return foundAt(around[0] && this.#conditional(around[0], resolveImports, specifier, isRequire));
    const [name, subpath] = splitSpecifier(specifier);
    const local = this.#localPackage(name, around);
    if (!local) return "outside";
    if (local.content.exports) return foundAt(this.#conditional(local, resolveExports, subpath, isRequire));
    return foundAt(subpath === "." ? this.#inFolder(local.folder) : this.sourceOf(local, subpath));
  }

  /** The package of that name, if installing would link it and not fetch another. */
  #localPackage(name: string, around: readonly Package[]): Package | undefined {
    const wanted = around.flatMap(({ folder, content }) =>
      DEPENDENCY_FIELDS.flatMap((field) => stringsIn(objectIn(content[field])[name])).map((version) => ({
        folder,
        version,
      })),
    )[0];
    const linked = wanted && /^(?:file|link|portal):(.*)/.exec(wanted.version)?.[1];
    if (linked) return this.#manifests.packageAt(joinPath(wanted.folder, linked));
    if (around[0]?.content.name === name && !wanted) return around[0];
    const isMember = (candidate: Package) =>
      around.some(({ folder, content }) => {
        const prefix = folder && `${folder}/`;
        if (!candidate.folder.startsWith(prefix)) return false;
        const globs = stringsIn(objectIn(content.workspaces).packages ?? content.workspaces).map((glob) =>
          joinPath(glob),
        );
        const isListed = globs.some(
          (glob) => glob && !glob.startsWith("!") && picomatch.isMatch(candidate.folder.slice(prefix.length), glob),
        );
        return isListed || WORKSPACE_FILES.some((file) => this.#project.has(prefix + file));
      });
    const candidates = this.#manifests.packagesNamed(name);
    return candidates.find(isMember) ?? (wanted?.version.startsWith("workspace:") ? candidates[0] : undefined);
  }

  #conditional(
    owner: Package,
    resolve: (content: never, subpath: string, options: Options) => string[] | void,
    subpath: string,
    isRequire: boolean,
  ): string | undefined {
    const custom = [
      "source",
      "development",
      ...this.#manifests.optionsFor(owner.folder).flatMap((each) => each.customConditions ?? []),
    ];
    for (const options of [
      { require: isRequire, conditions: custom },
      { require: !isRequire },
      { conditions: ["types"] },
    ]) {
      try {
        const path = resolve(owner.content as never, subpath, options)
          ?.map((target) => this.sourceOf(owner, target))
          .find(Boolean);
        if (path) return path;
      } catch {
        // The package does not export this under these conditions.
      }
    }
    return undefined;
  }

  #entryOf(owner: Package): string | undefined {
    const fields = ["source", "main", "module", "types", "typings"];
    return fields
      .flatMap((field) => stringsIn(owner.content[field]))
      .map((target) => this.sourceOf(owner, target))
      .find(Boolean);
  }

  /** A manifest names what a build makes; failing that file, this is the source that it is made from. */
  sourceOf({ folder }: Package, target: string): string | undefined {
    const path = joinPath(folder, target);
    const inPlace = (place: string) => this.#file(place) ?? this.#withExtension(joinPath(place, "index"));
    const stem = path.replace(/(\.d)?\.[cm]?[jt]s$/, "");
    const { outDir, rootDir = joinPath(folder, "src") } = this.#manifests.optionsFor(folder)[0] ?? {};
    const configured = outDir && stem.startsWith(`${outDir}/`) ? stem.slice(outDir.length) : undefined;
    const conventional = /^\/?(?:dist|lib|build|out)(?:\/(?:esm?|cjs|types|dts|commonjs|src))?(\/.*)/.exec(
      stem.slice(folder.length),
    )?.[1];
    const rest = configured ?? conventional;
    return (
      inPlace(path) ??
      (rest &&
        (inPlace(joinPath(configured ? rootDir : joinPath(folder, "src"), rest)) ?? inPlace(joinPath(folder, rest))))
    );
  }
}

const foundAt = (path: string | undefined): Found => (path ? { path } : "missing");

/** What the `*` of a pattern stands for in `text`; undefined if it does not match. */
function wildcardIn(pattern: string, text: string): string | undefined {
  const [prefix = "", suffix] = pattern.split("*");
  if (suffix === undefined) return pattern === text ? "" : undefined;
  const fits = text.length >= pattern.length - 1 && text.startsWith(prefix) && text.endsWith(suffix);
  return fits ? text.slice(prefix.length, text.length - suffix.length) : undefined;
}

/** The source file behind a path that a package's manifest names. */
export const sourceBehind = (project: Project, manifests: Manifests, owner: Package, target: string) =>
  new Finder(project, manifests, true).sourceOf(owner, target);

export function createFileFinder(project: Project): (specifier: string, from: SourceFile, isRequire: boolean) => Found {
  const manifests = new Manifests(project);
  const finderFor = cached((isTypeScript: boolean) => {
    const finder = new Finder(project, manifests, isTypeScript);
    return cached((isRequire: boolean) =>
      cached((folder: string) => cached((specifier: string) => finder.find(specifier, folder, isRequire))),
    );
  });
  return (specifier, from, isRequire) =>
    finderFor(from.language === "typescript")(isRequire)(folderOf(from.path))(specifier);
}
