import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepareEditArguments } from "../../src/edit/arguments.ts";
import { runTool } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";

/** The anchors in an answer, by line number. */
export function anchorsIn(text: string) {
  const rows = [...text.matchAll(/^\+?((\d+):[0-9a-f]{3})\|/gm)];
  return Object.fromEntries(rows.map(([, anchor, line]) => [line, anchor]));
}

export const withoutHashes = (text: string) => text.replace(/\b(\d+):[0-9a-f]{3}\|/g, "$1|");

export const setLine = (anchor, new_text) => ({ set_line: { anchor, new_text } });
export const replaceLines = (start_anchor, end_anchor, new_text) => ({
  replace_lines: { start_anchor, end_anchor, new_text },
});
export const insertAfter = (anchor, new_text) => ({ insert_after: { anchor, new_text } });
export const replace = (old_text, new_text, all?) => ({ replace: { old_text, new_text, all } });
export const replaceSymbol = (symbol, new_body) => ({ replace_symbol: { symbol, new_body } });

/** A model at work on one file of a new project. */
export function session(content: string | Buffer, path = "a.txt", others = {}) {
  const cwd = makeProject({ [path]: content, ...others });
  const call = (tool, args) => runTool(tool, { path, ...args }, cwd);
  return {
    cwd,
    file: join(cwd, path),
    call,
    read: async (args = {}) => (await call("read", args)).text,
    anchors: async (args = {}) => anchorsIn((await call("read", args)).text),
    edit: (...edits) => call("edit", prepareEditArguments({ edits })),
    changeOutside: (text: string | Buffer) => writeFileSync(join(cwd, path), text),
    bytes: () => readFileSync(join(cwd, path)),
    text: () => readFileSync(join(cwd, path), "utf8"),
  };
}
