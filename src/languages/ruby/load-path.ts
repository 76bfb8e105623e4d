// The file that `require`, `require_relative`, `load` or `autoload` loads.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Expression } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { UNKNOWN, type Value, outside } from "../../resolve/values.ts";

/** Folders that tools put on the load path by custom. */
const CUSTOMARY = ["lib", "test", "spec"];

function requirePathsIn(gemspec: string): string[] {
  const list = /^[^#\n]*\.require_paths?\s*=\s*(?:%w\W)?(.*)/m.exec(gemspec)?.[1]?.replace(/#.*|\.freeze/g, "");
  return list?.match(/[\w./-]+/g) ?? ["lib"];
}

export function loadPath(project: Project): (specifier: Expression) => Value {
  let gemRoots: string[] | undefined;
  const findGemRoots = () =>
    project.paths
      .filter((path) => path.endsWith(".gemspec"))
      .flatMap((path) => (project.manifest(path, requirePathsIn) ?? []).map((root) => posix.join(path, "..", root)));

  /** Nearest first. The workspace may itself be a folder of the load path. */
  const rootsAround: (folder: string) => string[] = cached((folder: string) => {
    const own = CUSTOMARY.map((name) => posix.join(folder, name)).filter((root) => project.hasFolder(root));
    const isInLibrary = folder.split("/").includes("lib");
    if (folder === ".") return [...own, "."];
    return [...(isInLibrary ? [] : own), ...rootsAround(posix.dirname(folder))];
  });
  const rootsOf = cached((folder: string) => [
    ...new Set([...rootsAround(folder || "."), ...(gemRoots ??= findGemRoots())]),
  ]);

  function moduleIn(roots: readonly string[], { name, file }: Expression): Value | undefined {
    for (const root of roots) {
      const path = [`${name}.rb`, name].map((each) => posix.join(root, each)).find((each) => project.has(each));
      const found = path === undefined || path === file.path ? undefined : project.source(path);
      if (found?.language === "ruby") return { is: "module", file: found };
    }
    return undefined;
  }

  return (specifier) => {
    const { name, detail, file } = specifier;
    if (detail === "relative") return moduleIn([file.folder || "."], specifier) ?? UNKNOWN;
    if (detail === "fromFile") return moduleIn([file.path], specifier) ?? UNKNOWN;
    // Such a path starts at the working directory, which is not known.
    if (name.startsWith(".")) return moduleIn([".", file.folder], specifier) ?? UNKNOWN;
    return name.startsWith("/") ? outside(name) : (moduleIn(rootsOf(file.folder), specifier) ?? outside(name));
  };
}
