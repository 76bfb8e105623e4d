// From an `#include` to the file that it loads.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Expression } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { type SearchPaths, readSearchPaths } from "./compile-commands.ts";
import { best, sharedFolders } from "../nearness.ts";

/** Names that the system has too, so that a project's file of that name is seldom the one meant. */
const SYSTEM_HEADER = new RegExp(
  "^(?:[a-z_]+|(?:sys|arpa|net|netinet|linux)/.*|(?:alloca|assert|complex|ctype|dirent|dlfcn|elf|endian|err|errno|" +
    "error|fcntl|features|fenv|float|getopt|glob|grp|iconv|inttypes|io|limits|link|locale|malloc|math|memory|netdb|" +
    "poll|process|pthread|pwd|regex|sched|search|semaphore|setjmp|signal|std[a-z]+|strings?|syslog|termios|threads|" +
    "time|unistd|utime|wchar|wctype|windows)\\.h)$",
);
const HEADER_FOLDER = /(?<=^|\/)(?:include|inc)\/$/;
const SOURCE_FOLDER = /(?<=^|\/)(?:include|inc|src)\/$/;
const MACRO_HEADER = /(<[^>]+>|"[^"]+")/;

export class IncludePaths {
  readonly #project: Project;
  #searchPaths: SearchPaths | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  /** One path; none if the file is not the project's; several if nothing tells which of them is meant. */
  candidates(include: Expression): readonly string[] {
    const written = include.detail === "macro" ? this.#expand(include.name) : include.name;
    if (!written) return [];
    const isAngled = written.startsWith("<");
    const name = posix.normalize((isAngled ? written.slice(1, -1) : written).replaceAll("\\", "/"));
    const { path: from, folder } = include.file;
    const { byFile, all } = (this.#searchPaths ??= readSearchPaths(this.#project));
    const folders = byFile.get(from);
    for (const each of [...(isAngled ? [] : [folder]), ...(folders ?? [])]) {
      const path = posix.join(each, name);
      if (path !== from && this.#project.has(path)) return [path];
    }
    if (folders && isAngled) return [];

    const suffix = name.replace(/^(\.\.\/)+/, "");
    const rootOf = (path: string) => path.slice(0, -suffix.length);
    const matches = this.#endingIn(suffix).filter((path) => path !== from);
    const searched = matches.filter((path) => all.has(rootOf(path).slice(0, -1)));
    const isOwnLibrary = (path: string) =>
      HEADER_FOLDER.test(rootOf(path)) && from.startsWith(rootOf(path).replace(HEADER_FOLDER, ""));
    const mayBeSystem = isAngled && SYSTEM_HEADER.test(name);
    const plausible = searched.length > 0 ? searched : mayBeSystem ? matches.filter(isOwnLibrary) : matches;
    // A build searches the folders around a file, and their `include` and `src`, before those of other components.
    const around = best(plausible, (path) => {
      const root = rootOf(path);
      const home = from.startsWith(root) ? root : root.replace(SOURCE_FOLDER, "");
      return from.startsWith(home) ? home.length : -1;
    });
    return best(around, (path) => sharedFolders(path, from));
  }

  readonly #endingIn = cached((suffix: string) =>
    this.#project.filesNamed(posix.basename(suffix)).filter((path) => path === suffix || path.endsWith(`/${suffix}`)),
  );

  /** The header in `#include CONFIG_H`, if all definitions of the macro agree. */
  readonly #expand = cached((macro: string) => {
    const headers = this.#project
      .filesDeclaring(macro)
      .flatMap((file) => file.declarations(macro))
      .flatMap((each) => (each.kind === "macro" && MACRO_HEADER.exec(each.rawSignature)?.[1]) || []);
    return new Set(headers).size === 1 ? headers[0]!.replaceAll('"', "") : undefined;
  });
}
