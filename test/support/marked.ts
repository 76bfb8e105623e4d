// Checks of pattern search and of unused code, on sources that have the right answers marked in them.
import { expect } from "@jest/globals";
import { runTool } from "./canopy.ts";
import { filesOf } from "./fixture.ts";
import { makeProject } from "./project.ts";

/** What must be found is marked «so». It is sought in the source as written, and as Windows editors save it. */
export async function checkPattern(extension: string, pattern: string, marked: string) {
  const source = `${marked.replace(/[«»]/g, "")}\n`;
  const files = { [`a.${extension}`]: source, [`b.${extension}`]: `\uFEFF${source.replaceAll("\n", "\r\n")}` };
  const { answer } = await runTool("ast_search", { pattern, lang: extension }, makeProject(files));
  const expected = [...marked.matchAll(/«([^»]*)»/g)].map(([, text]) => text);
  expect(expected).not.toEqual([]);
  expect(answer.results.map(({ text }) => text)).toEqual([...expected, ...expected]);
  expect(answer.notes.filter((note) => !note.includes("modifier"))).toEqual([]);
}

/** Exactly the lines marked `!dead` are reported, and those marked `!public` apart. Also as Windows editors save it. */
export async function checkUnused(fixture: string) {
  const files = filesOf(fixture);
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap(
      (line, index) =>
        /!(dead|public)$/
          .exec(line)
          ?.slice(1)
          .map((mark) => `${path}:${index + 1} ${mark}`) ?? [],
    ),
  );
  const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  for (const variant of [files, Object.fromEntries(saved)]) {
    const { answer } = await runTool("code_map", { view: "unused" }, makeProject(variant));
    const found = answer.results.map(({ file, line, exported }) => `${file}:${line} ${exported ? "public" : "dead"}`);
    expect(found.sort()).toEqual(expected.sort());
  }
}
