import { chmodSync } from "node:fs";
import { join } from "node:path";
import { SAMPLES } from "../native/samples.ts";
import { canopy, runTool } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";

const query = (files, text, args = {}) =>
  runTool("tree_sitter_query", { file: ".", query: text, ...args }, makeProject(files));
const capture = (files, captureGroup, args = {}) =>
  runTool("tree_sitter_capture", { path: ".", captureGroup, ...args }, makeProject(files));
const column = (key, { answer }) => answer.results.map((row) => row[key]);

test("every language lists its groups", async () => {
  const { answer } = await runTool("tree_sitter_languages", {}, makeProject());
  const programming = "calls classes comments functions imports";
  const least = {
    bash: "calls comments functions imports variables",
    c: "calls classes comments functions imports includes",
    cpp: `${programming} includes`,
    csharp: `${programming} interfaces methods properties`,
    css: "rules comments",
    dart: `${programming} extensions`,
    elixir: `${programming} modules`,
    go: `${programming} methods structs interfaces`,
    html: "elements comments",
    java: `${programming} interfaces methods`,
    javascript: `${programming} variables exports`,
    lua: `${programming} methods`,
    php: `${programming} interfaces methods traits`,
    python: `${programming} decorators`,
    ruby: `${programming} classes_and_modules methods constants requires`,
    rust: `${programming} structs enums traits macros`,
    swift: `${programming} protocols extensions`,
    typescript: `${programming} interfaces types exports`,
  };
  expect(answer.results.filter(({ name }) => name in least)).toMatchObject(
    Object.entries(least).map(([name, groups]) => ({ name, groups: expect.arrayContaining(groups.split(" ")) })),
  );
});

describe("a query", () => {
  const source = "// ü🙂\n/* 🙂 */ function tailFn() {}\n";
  const saved = `\uFEFF${source.replaceAll("\n", "\r\n")}`;

  test.each([
    ["plain", source],
    ["with CRLF and a BOM", saved],
    ["in UTF-16LE", Buffer.from(saved, "utf16le")],
    ["in UTF-16BE", Buffer.from(saved, "utf16le").swap16()],
  ])("gives the same positions for a file %s", async (_, content) => {
    const { answer } = await query({ "größe x/z.js": content }, "(identifier) @id (comment) @note");
    expect(answer.results).toMatchObject([
      { file: "größe x/z.js", line: 1, column: 1, endLine: 1, endColumn: 7, text: "// ü🙂" },
      { line: 2, column: 1, endColumn: 9 },
      { name: "id", kind: "identifier", line: 2, column: 19, endColumn: 25, text: "tailFn" },
    ]);
  });

  test.each([
    ["; ü\n  (function_defintion) @f", /line 2, column 4: .*Did you mean function_definition\b/],
    ["(function_definition nme: (_) @n)", /line 1, column 22: .*no field "nme". Did you mean name\b/],
    ['"retrun" @r', /no token "retrun". Did you mean return\b/],
    ['((identifier) @id (#eq? @di "a"))', /no capture @di. Did you mean id/],
    ['((identifier) @id (#like? @id "a"))', /column 20: #like\? is not a known predicate/],
    ["(identifier (string)) @a", /cannot stand here/],
    ["(call (identifier) @a", /ends too early/],
    ["(call)", /captures nothing/],
    ["clases", /Unknown capture group "clases" for python. Did you mean classes\?/],
  ])("%j is explained", (text, message) => expect(query({ "a.py": "x" }, text)).rejects.toThrow(message));

  test("runs on the languages that it fits, and names the others", async () => {
    const result = await query({ "a.py": "class A: pass", "b.go": "package b" }, "(class_definition name: (_) @name)");
    expect(result.text).toMatch(/^a\.py\n 1 @name A\nNot run on 1 go file.*no node type "class_definition"/);
  });

  test("reads a header as C or as C++, by its content", async () => {
    const files = { "c.h": "int a;\n", "cpp.h": "class B {};\n" };
    expect(column("file", await query(files, "(class_specifier) @c"))).toEqual(["cpp.h"]);
    expect(column("file", await query(files, "(translation_unit) @c", { language: "c++" }))).toEqual(["cpp.h"]);
    expect(column("file", await query(files, "(translation_unit) @c", { language: "c" }))).toEqual(["c.h"]);
  });

  test("takes the language of a file that has no extension", async () => {
    const run = (language) => query({ tool: "x = 1" }, "(integer) @n", { file: "tool", language });
    expect(column("text", await run("py"))).toEqual(["1"]);
    await expect(run(undefined)).rejects.toThrow("Cannot tell the language of tool");
    await expect(run("pyhton")).rejects.toThrow('Unknown language "pyhton". Did you mean python?');
  });

  test("says when a text is cut or a file is broken", async () => {
    const { answer, text } = await query({ "a.py": `x = "${"é".repeat(3000)}"\ndef (:\n` }, "(string) @s");
    expect(answer.results).toMatchObject([{ textCut: true, endColumn: 3007, text: expect.stringMatching(/^"é+…?$/) }]);
    expect(text).toMatch(/Syntax errors in 1 file.*a\.py:2\n.*cut after 4096 bytes/);
  });
});

describe("a capture group", () => {
  test("gives one row for each item, with its doc, through either tool", async () => {
    const files = { "a.py": SAMPLES.python, "b.css": "a {}" };
    const result = await capture(files, "Classes");
    expect(result.answer.results).toMatchObject([{ file: "a.py", name: "Door", kind: "class", doc: "A dör 🙂." }]);
    expect(result.answer.notes).toEqual(['No group "classes" in: css.']);
    expect((await query(files, "classes")).answer).toEqual(result.answer);
  });

  test("of HTML and CSS", async () => {
    const files = {
      "a.html": '<link HREF="a.css"><script src=b.js></script><!-- one --><p>x<br/></p>',
      "b.css": '@import "c.css"; @import url(d.css); /* two */ a > b { top: 0 } @keyframes spin {}',
    };
    expect(column("name", await capture(files, "elements"))).toEqual(["link", "script", "p", "br"]);
    expect(column("name", await capture(files, "rules"))).toEqual(["a > b", "spin"]);
    expect(column("name", await capture(files, "imports"))).toEqual(["a.css", "b.js", "c.css", "d.css"]);
    expect(column("text", await capture(files, "comments"))).toEqual(["<!-- one -->", "/* two */"]);
  });

  test("is paged", async () => {
    const { answer } = await capture({ "a.py": "# a\n# b\n# c\n" }, "comments", { offset: 1, limit: 1 });
    expect(answer).toMatchObject({ results: [{ line: 2 }], total: 3 });
  });

  // Root may read anything, and Windows has no such mode.
  (process.getuid?.() ? test : test.skip)("names a file that cannot be read", async () => {
    const root = makeProject({ "a.py": "# a" });
    chmodSync(join(root, "a.py"), 0);
    const { text } = await runTool("tree_sitter_capture", { path: ".", captureGroup: "comments" }, root);
    expect(text).toContain("Skipped (unreadable: permission denied): a.py");
  });
});

test("the commands exit with 0 for no matches and 1 for what cannot be answered", () => {
  const cwd = makeProject({ "a.py": "x = 1", "b.py": "\0" });
  const run = (...args) => canopy(args, { cwd });
  expect(run("capture", "a.py", "classes")).toMatchObject({ status: 0, stdout: "No matches.\n" });
  expect(run("query", "b.py", "(call) @c")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("b.py: binary"),
  });
  expect(run("query", "c.py", "(call) @c")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no such file"),
  });
});

test("a repetition of what may be empty is refused, and one that only starts with it is not", async () => {
  const cwd = makeProject({ "a.py": "# Rings.\ndef ring(): pass\n" });
  const ask = (query) => runTool("tree_sitter_query", { file: "a.py", query }, cwd);
  await expect(ask("(module ((comment)?)+?)")).rejects.toThrow(
    /column 21: this repeats a pattern that can match nothing/,
  );
  const { answer } = await ask('(module ((comment)* @a (#match? @a "R.*?") (function_definition) @b)+)');
  expect(answer.results.map(({ name }) => name)).toEqual(["a", "b"]);
});
