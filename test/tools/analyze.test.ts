import { languageNamed } from "../../src/languages/catalog.ts";
import { estimateTokens } from "../../src/tools/framework/tokens.ts";
import { SAMPLES } from "../native/samples.ts";
import { canopy, runTool } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";

const analyze = (files, args = {}) => runTool("tree_sitter_analyze", { directory: ".", ...args }, makeProject(files));
const names = (rows) => rows.map(({ name }) => name);
const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

test.each(Object.keys(SAMPLES))("%s: members, parameters, visibility, docs and imports", async (language) => {
  const file = `Door${languageNamed(language).extensions[0]}`;
  const { answer } = await analyze({ [file]: SAMPLES[language] });
  expect(answer.summary).toMatchObject({ filesParsed: 1, filesWithSyntaxErrors: 0, languages: { [language]: 1 } });
  expect(answer.classes).toMatchObject([{ name: "Door", doc: "A dör 🙂." }]);
  expect(names(answer.functions)).toEqual(language === "java" ? [] : ["make"]);
  expect(answer.imports).toMatchObject([{ path: expect.stringContaining("os"), resolved: [] }]);
  expect(names(answer.classes[0].fields)).toEqual(SAMPLES[language].includes("count") ? ["count"] : []);
  const methods = answer.classes[0].methods.toSorted((a, b) => b.visibility.localeCompare(a.visibility));
  const parameters = [expect.stringContaining("times"), expect.stringContaining("loud")];
  const ring = { name: expect.stringMatching(/^ring$/i), visibility: "public", doc: "Rings it.", parameters };
  expect(methods).toMatchObject(language === "c" ? [] : [ring, { visibility: "private", parameters: [] }]);

  const saved = windows(SAMPLES[language]);
  for (const content of [saved, Buffer.from(saved, "utf16le")]) {
    expect((await analyze({ [file]: content })).answer).toEqual(answer);
  }
});

test("a signature is one line without comments", async () => {
  const { answer } = await analyze({ "a.py": 'def f(\n    a,  # it\'s one\n    b=" # ",\n):\n    # why\n    pass\n' });
  expect(answer.functions[0].signature).toBe('def f(a, b=" # ")');
});

test("methods join their type from other files and from prototypes", async () => {
  const { answer, text } = await analyze({
    "go.mod": "module shop\n",
    "a.go": "package shop\ntype Box struct{}\n",
    "b.go": "package shop\nfunc (b Box) Open() {}\n",
    "c.js": "function Jar() {}\nJar.prototype.pop = function () { function inner() {} };\n",
  });
  expect(answer.classes.map(({ name, methods }) => [name, names(methods)])).toEqual([
    ["Box", ["Open"]],
    ["Jar", ["pop"]],
  ]);
  expect(answer.functions).toEqual([]);
  expect(text).toContain("b.go:2 func (b Box) Open()");
});

test("what is only exported counts; objects, include guards and Rust modules are neither class nor function", async () => {
  const { answer } = await analyze({
    "a.js": "module.exports = class Multi { run() {} };\nconst table = { row() {} };\n",
    "b.h": "#define GUARD\n#define TWICE(x) (2 * x)\n",
    "c.rs": "use std::fmt;\nmod inner { fn deep() {} }\n",
    "d.go": "package d\nfunc pair(a, b int) {}\n",
  });
  expect(answer.classes).toMatchObject([
    { name: "Multi", visibility: "public", methods: [{ name: "run" }], fields: [] },
  ]);
  expect(names(answer.functions)).toEqual(["row", "TWICE", "deep", "pair"]);
  expect(answer.functions.at(-1).parameters).toEqual(["a int", "b int"]);
  expect(answer.imports).toMatchObject([{ path: "std::fmt" }]);
});

test("imports are traced beyond the directory, also when groups run", async () => {
  const files = { "app/a.py": "# note\nfrom lib import x\n", "lib.py": "x = 1\n" };
  const root = makeProject(files);
  const { stdout } = canopy(["analyze", "app", "--root", ".", "--groups", "imports,comments", "--json"], { cwd: root });
  expect(JSON.parse(stdout)).toMatchObject({
    summary: { filesFound: 1, imports: 1, comments: 1 },
    imports: [{ file: "a.py", line: 2, path: "lib", names: ["x"], resolved: ["../lib.py"] }],
    captures: { comments: [{ line: 1, text: "# note" }] },
  });
});

test("broken, binary, minified, oversized and deeply nested files are named", async () => {
  const { answer, text } = await analyze(
    {
      "broken.py": "def fine(): pass\n\ndef (:\n",
      "binary.py": "a\0b",
      "minified.js": "a=1;".repeat(20_000),
      "long-line.js": `const a = "${"x".repeat(10_000)}";\n${"// line\n".repeat(4000)}function kept() {}\n`,
      "big.py": "x = 1\n".repeat(50_000),
      "deep.js": `${"[\n".repeat(40_000)}${"]\n".repeat(40_000)}`,
      "node_modules/a.js": "function left() {}",
    },
    { maxFileSize: 200_000 },
  );
  expect(answer.summary).toMatchObject({ filesFound: 6, filesParsed: 2, filesWithSyntaxErrors: 1 });
  expect(names(answer.functions)).toEqual(["fine", "kept"]);
  expect(answer.skipped).toEqual([
    { file: "big.py", reason: "larger than maxFileSize" },
    { file: "binary.py", reason: "binary" },
    { file: "deep.js", reason: expect.stringContaining("nested") },
    { file: "minified.js", reason: "minified" },
    { file: "node_modules/", reason: expect.stringContaining("excluded") },
  ]);
  expect(text).toMatch(/Syntax errors in 1 file.*broken\.py:3/);
  expect(text).toContain("Skipped (minified): minified.js");
});

test("limits narrow it, and say so", async () => {
  const files = { "a.py": "def a(): pass", "b.rb": "def b; end", "sub/c.py": "def c(): pass" };
  const found = async (args) => names((await analyze(files, args)).answer.functions);
  expect(await found({ language: "Python" })).toEqual(["a", "c"]);
  expect(await found({ maxDepth: 0 })).toEqual(["a", "b"]);
  expect(await found({ excludeDirs: ["sub"] })).toEqual(["a", "b"]);
  expect(await found({ directory: "sub/c.py" })).toEqual(["c"]);
  expect(await found({ groups: ["classes"] })).toEqual([]);
  const { answer, text } = await analyze(files, { maxFiles: 1 });
  expect(answer.summary).toMatchObject({ filesFound: 3, filesParsed: 1 });
  expect(text).toContain("first 1 of 3 files");
});

test("a long answer keeps to its budget and can be continued", async () => {
  const files = { "a.py": Array.from({ length: 400 }, (_, index) => `def f${index}(): pass\n`).join("") };
  const { text } = await analyze(files, { maxTokens: 500 });
  expect(estimateTokens(text)).toBeLessThanOrEqual(500);
  const offset = Number(/of 400; continue with offset=(\d+)/.exec(text)[1]);
  expect((await analyze(files, { offset })).text.split("\n")[2]).toBe(` ${offset + 1} def f${offset}()`);
});
