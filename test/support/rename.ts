import { expect } from "@jest/globals";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runTool } from "./canopy.ts";
import { filesOf } from "./fixture.ts";
import { makeProject } from "./project.ts";

const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
export const read = (root, files) =>
  Object.fromEntries(Object.keys(files).map((path) => [path, readFileSync(join(root, path), "utf8")]));

/**
 * `«old»` must become the new name, and `«old|text»` that text; all else must stay. A line that ends in `?reason` must
 * be listed as left alone, and no other may. It is tried as written, and as Windows editors save it.
 */
export async function check(symbol, newName, fixture) {
  const marked = filesOf(fixture);
  const doubts = Object.entries(marked).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => (/ \?\w/.test(line) ? `${path}:${at + 1} ${line.split(" ?").at(-1)}` : [])),
  );
  for (const save of [(text) => text, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    const files = mapFiles(marked, (text) => save(text.replace(/ \?\w.*/g, "")));
    const root = makeProject(mapFiles(files, (text) => text.replace(/«(.*?)(\|.*?)?»/g, "$1")));
    const { answer } = await runTool("rename", { symbol, newName, write: true }, root);
    const expected = mapFiles(files, (text) => text.replace(/«.*?(?:\|(.*?))?»/g, (_, written) => written ?? newName));
    expect(read(root, files)).toEqual(expected);
    const listed = answer.results.flatMap(({ file, line, reason }) => (reason ? `${file}:${line} ${reason}` : []));
    expect(listed.sort()).toEqual(doubts.sort());
  }
}
