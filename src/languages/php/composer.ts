// Composer's autoloading rules, which tell apart classes of one name.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import { isJsonObject, parseJson } from "../../workspace/json.ts";

const entriesOf = (value: unknown) => (isJsonObject(value) ? Object.entries(value) : []);

/** Each namespace prefix with a folder that holds its classes. */
function parseAutoload(text: string, path: string): [prefix: string, folder: string][] {
  const sections = entriesOf(parseJson(text, path)).filter(([key]) => key === "autoload" || key === "autoload-dev");
  return sections
    .flatMap(([, section]) => entriesOf(section))
    .flatMap(([standard, prefixes]) =>
      entriesOf(prefixes).flatMap(([prefix, folders]) =>
        [folders].flat().map((folder): [string, string] => {
          // PSR-0 repeats the prefix as folders.
          const below = standard === "psr-0" ? prefix.replaceAll("\\", "/") : "";
          return [prefix, posix.join(posix.dirname(path), String(folder), below)];
        }),
      ),
    );
}

/** Whether a composer.json above a file maps a class's whole name to it. */
export function isAutoloaded(project: Project, className: string, path: string): boolean {
  const mapsToIt = ([prefix, folder]: [string, string]) =>
    className.startsWith(prefix) &&
    posix.join(folder, `${className.slice(prefix.length).replaceAll("\\", "/")}.php`) === path;
  return project
    .filesNamed("composer.json")
    .some(
      (manifest) =>
        path.startsWith(manifest.slice(0, -"composer.json".length)) &&
        project.manifest(manifest, parseAutoload)?.some(mapsToIt),
    );
}
