// From the URI of an import, export or part to a file.
import type { Project } from "../../index/project.ts";
import type { Expression } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { UNKNOWN, type Value, outside } from "../../resolve/values.ts";
import { best, sharedFolders } from "../nearness.ts";
import { folderOf, joinPath } from "../paths.ts";

const nameInPubspec = (text: string) => /^\uFEFF?["']?name["']?\s*:\s*["']?(\w+)/m.exec(text)?.[1];

export function uriResolver(project: Project): (uri: Expression) => Value {
  const pubspecsNaming = cached((name: string) =>
    project.filesNamed("pubspec.yaml").filter((path) => project.manifest(path, nameInPubspec) === name),
  );

  function libraryAt(path: string): Value {
    const file = project.source(path);
    return file ? { is: "module", file } : UNKNOWN;
  }

  return ({ name: uri, file }) => {
    const [, name, path] = /^package:(\w+)\/(.*)$/.exec(uri) ?? [];
    if (name === undefined) return /^[a-z]+:/.test(uri) ? outside(uri) : libraryAt(joinPath(file.folder, uri));
    const nearest = best(pubspecsNaming(name), (each) => sharedFolders(each, file.path));
    const [pubspec] = best(nearest, (each) => -each.split("/").length);
    return pubspec === undefined ? outside(uri) : libraryAt(joinPath(folderOf(pubspec), "lib", path!));
  };
}
