import { readSettings } from "../../src/workspace/settings.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { makeProject, writeFiles } from "../support/project.ts";

const withSettings = (content) => makeProject({ ".tree-sitter.json": content });
const defaults = { excludeDirs: [], maxFileSize: 2 * 1024 * 1024, maxDepth: Infinity, testPath: [] };

test("parameters win over the file, the file over the defaults, and exclusions add up", () => {
  const workspace = new Workspace(makeProject());
  expect(workspace.settings()).toEqual(defaults);
  writeFiles(workspace.root, { ".tree-sitter.json": '{"excludeDirs": ["a"], "maxFileSize": 5, "maxDepth": 4}' });
  expect(workspace.settings({ excludeDirs: ["b"], maxDepth: 0 })).toEqual({
    excludeDirs: ["a", "b"],
    maxFileSize: 5,
    maxDepth: 0,
    testPath: [],
  });
});

const plain = '{"excludeDirs": ["größe"]}';
test.each([
  ["comments and trailing commas", '// ours\r\n{"excludeDirs": ["größe",], /* none */ "maxDepth": null,}'],
  ["a BOM", `\ufeff${plain}`],
  ["UTF-16LE", Buffer.from(`\ufeff${plain}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${plain}`, "utf16le").swap16()],
  ["other letter case", '{"$schema": "x", "ExcludeDirs": ["größe"]}'],
])("reads a file with %s", (_, content) => {
  expect(readSettings(withSettings(content))).toEqual({ settings: { ...defaults, excludeDirs: ["größe"] }, notes: [] });
});

test("an empty file sets nothing, and an unknown key is noted", () => {
  expect(readSettings(withSettings("\n"))).toEqual({ settings: defaults, notes: [] });
  expect(readSettings(withSettings('{"exclude": []}')).notes).toEqual([
    expect.stringMatching(/"exclude".*excludeDirs/),
  ]);
});

test.each([
  ['{\r\n  "maxDepth": 1\r\n  "maxFileSize": 2}', ".tree-sitter.json:3:3: invalid JSON (comma expected)."],
  ["[]", "must hold an object"],
  ['{"excludeDirs": "gen"}', '"excludeDirs" must be a list of folders'],
  ['{"maxFileSize": "2MB"}', '"maxFileSize" must be a whole number of bytes, such as 5000000, not "2MB".'],
  ['{"maxDepth": -1}', '"maxDepth" must be a whole number, 0 or more, not -1.'],
  ["[".repeat(100_000), "nested too deeply"],
])("names the fault in case %#", (content, message) => {
  expect(() => readSettings(withSettings(content))).toThrow(message);
});

test("a folder in the file's place is an error, not an absence", () => {
  expect(() => readSettings(makeProject({ ".tree-sitter.json/x": "" }))).toThrow("not a regular file");
});
