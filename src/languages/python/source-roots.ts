// The folders that a project's packaging files put on Python's search path.
import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import type { Project } from "../../index/project.ts";

export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const within = (folder: string, path: string) => (folder === "" ? path : `${folder}/${path}`);

/** The strings that a dotted path of keys leads to, through any lists on the way. */
function stringsAt(value: unknown, keys: readonly string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => stringsAt(item, keys));
  if (keys.length === 0) return typeof value === "string" ? [value] : [];
  const isTable = typeof value === "object" && value !== null;
  return isTable ? stringsAt((value as Record<string, unknown>)[keys[0]!], keys.slice(1)) : [];
}

const ROOT_SETTINGS = [
  "setuptools.packages.find.where",
  "setuptools.package-dir.",
  "poetry.packages.from",
  "pdm.build.package-dir",
  "maturin.python-source",
  "uv.build-backend.module-root",
  "pytest.ini_options.pythonpath",
  "pyright.extraPaths",
  "mypy.mypy_path",
];

function rootsInPyproject(text: string): string[] {
  const { tool } = parseToml(text);
  const at = (setting: string) => stringsAt(tool, setting.split("."));
  return [...ROOT_SETTINGS.flatMap(at), ...at("hatch.build.targets.wheel.packages").map(parentOf)];
}

const firstGroups = (pattern: RegExp) => (text: string) => [...text.matchAll(pattern)].map((match) => match[1]!);

const MANIFESTS = {
  "pyproject.toml": rootsInPyproject,
  "setup.cfg": firstGroups(/^(?:where|package_dir\s*=)\s*=[ \t]*(\S+)/gm),
  "setup.py": firstGroups(/package_dir\s*=\s*\{\s*["']{2}\s*:\s*["']([^"']+)/g),
};

/** For each folder with a packaging file, the roots that it declares and the customary ones. */
export function declaredRoots(project: Project): Map<string, string[]> {
  const roots = new Map<string, string[]>();
  for (const [name, parse] of Object.entries(MANIFESTS)) {
    for (const path of project.filesNamed(name)) {
      const folder = parentOf(path);
      const declared = (project.manifest(path, parse) ?? []).map((root) =>
        posix.join(folder, root, ".").replace(/^\.$/, ""),
      );
      roots.set(folder, [...declared, ...(roots.get(folder) ?? [folder, within(folder, "src")])]);
    }
  }
  return roots;
}
