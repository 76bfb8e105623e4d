// The include folders that a compilation database names.
import { posix } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import type { Project } from "../../index/project.ts";
import { parseJson } from "../../workspace/json.ts";

const LOCATIONS = ["compile_commands.json", "build/compile_commands.json"];
const INCLUDE_OPTION = /^(?:-I|\/I|-iquote|-isystem|-idirafter)(.*)$/;

interface Command {
  directory?: string;
  file: string;
  command?: string;
  arguments?: string[];
}

export interface SearchPaths {
  /** In the compiler's order. */
  readonly byFile: ReadonlyMap<string, readonly string[]>;
  /** Those of all files, for the headers, which have no command of their own. */
  readonly all: ReadonlySet<string>;
}

function parseCommands(text: string, path: string): Command[] {
  const commands = parseJson(text, path);
  const isCommand = (entry: Command | null) =>
    typeof entry?.file === "string" &&
    typeof (entry.directory ?? "") === "string" &&
    (Array.isArray(entry.arguments) ? entry.arguments : [entry.command]).every((word) => typeof word === "string");
  if (!Array.isArray(commands) || !commands.every(isCommand)) throw new Error("it is not a list of compile commands");
  return commands as Command[];
}

function foldersIn(words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    const folder = INCLUDE_OPTION.exec(word)?.[1];
    return folder === undefined ? [] : (folder || (words[index + 1] ?? "")).replace(/^(["'])(.*)\1$/, "$2");
  });
}

/** With `/` and a leading one, so that Windows paths resolve like the others. */
const portable = (path: string) => path.replaceAll("\\", "/").replace(/^[a-z]:/i, (drive) => `/${drive.toLowerCase()}`);

export function readSearchPaths(project: Project): SearchPaths {
  const root = portable(project.root);
  const byFile = new Map<string, string[]>();
  const all = new Set<string>();
  for (const location of LOCATIONS) {
    for (const entry of project.manifest(location, parseCommands) ?? []) {
      const directory = posix.resolve(root, posix.dirname(location), portable(entry.directory ?? ""));
      const fromRoot = (path: string) => posix.relative(root, posix.resolve(directory, portable(path)));
      const folders = foldersIn(entry.arguments ?? parseArgsStringToArgv(entry.command!)).map(fromRoot);
      if (!byFile.has(fromRoot(entry.file))) byFile.set(fromRoot(entry.file), folders);
      for (const folder of folders) all.add(folder);
    }
    if (byFile.size > 0) break;
  }
  return { byFile, all };
}
