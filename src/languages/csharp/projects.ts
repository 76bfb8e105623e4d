// Which project a file is built in: that of the nearest .csproj above it.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import { cached } from "../../resolve/memo.ts";

/** A `<Using>` item, which is a global using. */
export interface UsingItem {
  path: string[];
  alias: string | undefined;
  isStatic: boolean;
}

function parseUsings(xml: string): UsingItem[] {
  return [...xml.replace(/<!--[^]*?-->/g, "").matchAll(/<Using\s[^>]*>/gi)].flatMap(([item]) => {
    const attribute = (name: string) => new RegExp(String.raw`\s${name}\s*=\s*["']([^"']*)`, "i").exec(item)?.[1];
    const isStatic = attribute("Static")?.toLowerCase() === "true";
    return (
      attribute("Include")
        ?.split(";")
        .map((name) => ({ path: name.split("."), alias: attribute("Alias"), isStatic })) ?? []
    );
  });
}

export function projectsIn(project: Project) {
  const nearest = (isWanted: (path: string) => boolean) => {
    const find = cached((folder: string): string | undefined => {
      const own = project.filesIn(folder).find(isWanted);
      return own ?? (folder === "" ? undefined : find(posix.dirname(folder).replace(/^\.$/, "")));
    });
    return find;
  };
  const projectOf = nearest((path) => /\.csproj$/i.test(path));
  const sharedSettingsOf = nearest((path) => /(?:^|\/)Directory\.Build\.props$/i.test(path));
  const usingsOf = (folder: string) =>
    [projectOf(folder), sharedSettingsOf(folder)].flatMap(
      (path) => (path && project.manifest(path, parseUsings)) || [],
    );
  /** A folder with no project file may be a part of any project, as shared code is. */
  const areTogether = (a: string, b: string) => !projectOf(a) || !projectOf(b) || projectOf(a) === projectOf(b);
  return { projectOf, usingsOf, areTogether };
}
