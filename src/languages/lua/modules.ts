// The file that `require`, `dofile` or `loadfile` loads.
import { groupBy } from "../../group-by.ts";
import { basename, posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Expression, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { isJsonObject, parseJson } from "../../workspace/json.ts";
import { STANDARD_LIBRARIES } from "./variables.ts";

const USUAL_TEMPLATES = ["?.lua", "?/init.lua"];
/** Folders that projects put on the search path by custom. */
const CUSTOMARY = ["", "lua", "src", "lib"];
/** All that is below a folder named `lua` is named from there, unless a version follows as in `lua/5.1`. */
const IN_PLUGIN = /(?:^|\/)lua\/\D/;

const ROCK_MODULE = /(?:\[\s*["']([\w.-]+)["']\s*\]|(\w+))\s*=\s*["']([^"'\n]+\.lua)["']/g;

function modulesInRockspec(text: string): [name: string, path: string][] {
  const entries = text.replace(/--.*/g, "").matchAll(ROCK_MODULE);
  return [...entries].map(([, quoted, bare, path]) => [(quoted ?? bare)!, path!]);
}

/** The search templates of a LuaLS settings file, whose keys may be dotted or nested. */
function templatesInSettings(text: string, path: string): string[] {
  const settings = parseJson(text, path);
  if (!isJsonObject(settings)) return [];
  const listAt = (group: string, key: string) => {
    const nested = settings[group];
    const list =
      settings[`${group}.${key}`] ?? settings[`Lua.${group}.${key}`] ?? (isJsonObject(nested) && nested[key]);
    return Array.isArray(list) ? list.map((each) => String(each).replaceAll("\\", "/")) : [];
  };
  const libraries = listAt("workspace", "library");
  return [...listAt("runtime", "path"), ...libraries.flatMap((each) => USUAL_TEMPLATES.map((end) => `${each}/${end}`))];
}

const foldersFrom = (folder: string): string[] =>
  folder === "." ? ["."] : [folder, ...foldersFrom(posix.dirname(folder))];

export class SearchPath {
  readonly #project: Project;
  #rocks: Map<string, { path: string }[]> | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  fileOf({ name, detail, file }: Expression): SourceFile | undefined {
    const project = this.#project;
    const at = (path: string) => (path !== file.path && project.has(path) ? project.source(path) : undefined);
    const firstOf = (paths: readonly string[]) => paths.map((each) => at(posix.normalize(each))).find(Boolean);
    if (detail === "file") return firstOf([name, posix.join(file.folder, name)]);
    if (STANDARD_LIBRARIES.has(name)) return undefined;

    const stem = name.replace(/(?<=[^./])\./g, "/");
    const fill = (template: string, text = stem) => template.replaceAll("?", () => text);
    const [first, ...rest] = stem.split("/");
    // The workspace may itself be the folder of a package.
    const inRoot =
      first === basename(project.root) ? USUAL_TEMPLATES.map((each) => fill(each, rest.join("/") || ".")) : [];
    return (
      firstOf(this.#templatesFor(file).map((each) => fill(each))) ??
      firstOf(this.#inRocks(name)) ??
      firstOf(inRoot) ??
      this.#inPlugin(stem, file)
    );
  }

  /** Nearest first. A folder that the file's own imports spell as a package is not where names start. */
  readonly #templatesFor = cached((file: SourceFile) => {
    const project = this.#project;
    const packages = new Set(file.expressions(["import"]).flatMap(({ name }) => name.split(/[./]/).slice(0, -1)));
    const folders = foldersFrom(file.folder || ".");
    const declared = folders.flatMap((folder) =>
      [".luarc.json", ".luarc.jsonc"]
        .flatMap((name) => project.manifest(posix.join(folder, name), templatesInSettings) ?? [])
        .map((template) => posix.join(folder, template)),
    );
    const roots = folders
      .filter((folder) => !packages.has(posix.basename(folder)) && !IN_PLUGIN.test(folder))
      .flatMap((folder) => CUSTOMARY.map((name) => posix.join(folder, name)))
      .filter((root) => root === "." || project.hasFolder(root));
    return [...new Set([...declared, ...roots.flatMap((root) => USUAL_TEMPLATES.map((each) => `${root}/${each}`))])];
  });

  #inRocks(name: string): string[] {
    const project = this.#project;
    this.#rocks ??= groupBy(
      project.paths
        .filter((path) => path.endsWith(".rockspec"))
        .flatMap((rockspec) =>
          (project.manifest(rockspec, modulesInRockspec) ?? []).flatMap(([module, path]) =>
            // Rockspecs are often kept in a folder of their own.
            ["..", "../.."].map((up) => ({ module, path: posix.join(rockspec, up, path) })),
          ),
        ),
      ({ module }) => module,
    );
    return this.#rocks.get(name)?.map(({ path }) => path) ?? [];
  }

  /** Neovim searches the `lua` folder of every plugin. */
  #inPlugin(stem: string, from: SourceFile): SourceFile | undefined {
    const ends = USUAL_TEMPLATES.map((each) => `/lua/${each.replace("?", () => stem)}`);
    const paths = ends.flatMap((end) =>
      this.#project.filesNamed(posix.basename(end)).filter((path) => path.endsWith(end)),
    );
    return paths.length === 1 && paths[0] !== from.path ? this.#project.source(paths[0]!) : undefined;
  }
}
