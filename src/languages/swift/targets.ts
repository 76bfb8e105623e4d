// Which module a file is compiled into, by SwiftPM's manifests and else by the Xcode project or podspec around it.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Expression } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { folderOf, joinPath } from "../paths.ts";
import { labelOf, withoutLabel } from "../labels.ts";

export interface Target {
  name: string;
  /** Where its files are. */
  folder: string;
  /** The folder of the module whose names its files share: its own, unless it is a part of an Xcode project. */
  module: string;
}

const DECLARES_TARGET = /^(?:target|executableTarget|testTarget|macro|plugin)$/;
const USUAL_FOLDER = /^(?:Sources?|srcs?|Tests|Plugins)\/[^/]+(?=\/)/;
const BUILD_FILE = /^(.*\/)?([^/]+)\.(?:podspec(?:\.json)?$|(xcodeproj)\/project\.pbxproj$)/i;
const MANIFEST = /(?:^|\/)Package(?:@swift-[\d.]+)?\.swift$/;

const below = (folder: string, path: string) => path.slice(folder ? folder.length + 1 : 0);

function textOf(call: Expression, label: string): string | undefined {
  const argument = call.arguments.find((each) => labelOf(each) === label);
  const value = argument && withoutLabel(argument);
  return value?.kind === "literal" ? value.detail : undefined;
}

export class Targets {
  readonly #project: Project;
  /** The names of the Xcode projects and podspecs in each folder. */
  readonly #builds = new Map<string, { name: string; isXcode: boolean }[]>();

  constructor(project: Project) {
    this.#project = project;
    for (const path of project.paths) {
      const [, folder = "", name, xcode] = BUILD_FILE.exec(path) ?? [];
      const key = folder.slice(0, -1);
      if (name) this.#builds.set(key, [...(this.#builds.get(key) ?? []), { name, isXcode: xcode !== undefined }]);
    }
  }

  /** The targets that a folder's Package.swift gives a `path`, the deepest first. Undefined if it has no manifest. */
  readonly #placedTargets = cached((root: string): Target[] | undefined => {
    const manifest = this.#project.source(joinPath(root, "Package.swift"));
    return manifest
      ?.expressions(["call"])
      .flatMap((call) => {
        const [name, path] = [textOf(call, "name"), textOf(call, "path")];
        if (!DECLARES_TARGET.test(call.operand.name) || !name || !path) return [];
        return { name, folder: joinPath(root, path), module: joinPath(root, path) };
      })
      .sort((a, b) => b.folder.length - a.folder.length);
  });

  #inPackage(root: string, path: string): Target[] {
    const placed = this.#placedTargets(root);
    if (!placed) return [];
    const target = placed.find(({ folder }) => folder === "" || path.startsWith(`${folder}/`));
    if (target) return [target];
    const usual = USUAL_FOLDER.exec(below(root, path))?.[0];
    return usual ? [{ name: posix.basename(usual), folder: joinPath(root, usual), module: joinPath(root, usual) }] : [];
  }

  /** All but the tests are one module, since only Xcode's project file could tell which folders go together. */
  #inBuild(root: string, path: string): Target[] {
    const tests = /^(?:[^/]+\/)*?[^/]*Tests(?=\/)/.exec(below(root, path))?.[0];
    if (tests) return [{ name: posix.basename(tests), folder: joinPath(root, tests), module: joinPath(root, tests) }];
    const builds = this.#builds.get(root) ?? [];
    const top = builds.some(({ isXcode }) => isXcode) && /^[^/]+(?=\/)/.exec(below(root, path))?.[0];
    return [
      ...(builds.length > 0 ? builds : [{ name: "" }]).map(({ name }) => ({ name, folder: root, module: root })),
      ...(top ? [{ name: top, folder: joinPath(root, top), module: root }] : []),
    ];
  }

  /** All that a file can be imported as. They are of one module, and there is at least one. */
  readonly of = cached((path: string): Target[] => {
    if (MANIFEST.test(path)) return [{ name: "", folder: path, module: path }];
    for (let root = folderOf(path); ; root = folderOf(root)) {
      const targets = this.#inPackage(root, path);
      if (targets.length > 0) return targets;
      if (root === "" || this.#builds.has(root)) return this.#inBuild(root, path);
    }
  });

  #byName: Map<string, Map<string, Target & { paths: string[] }>> | undefined;

  /** The targets that `import name` may mean, each with its files. */
  named(name: string): (Target & { paths: string[] })[] {
    if (!this.#byName) {
      this.#byName = new Map();
      for (const path of this.#project.paths) {
        for (const target of /\.swift$/i.test(path) ? this.of(path) : []) {
          // `my-kit` is imported as `my_kit`.
          const key = target.name.replace(/[^\p{ID_Continue}]/gu, "_");
          if (!this.#byName.has(key)) this.#byName.set(key, new Map());
          const twins = this.#byName.get(key)!;
          if (!twins.has(target.folder)) twins.set(target.folder, { ...target, paths: [] });
          twins.get(target.folder)!.paths.push(path);
        }
      }
    }
    return [...(this.#byName.get(name)?.values() ?? [])];
  }
}
