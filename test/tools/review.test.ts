import { existsSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Check } from "typebox/value";
import { estimateTokens } from "../../src/tools/framework/tokens.ts";
import tool from "../../src/tools/review.ts";
import { canopy, runTool } from "../support/canopy.ts";
import { runInPi } from "../support/pi.ts";
import { git, makeProject, makeRepository, writeFiles } from "../support/project.ts";

async function review(cwd, args = {}) {
  const outcome = await runTool("code_review", args, cwd);
  expect(Check(tool.outputSchema, outcome.answer)).toBe(true);
  const spell = (row) =>
    [`${row.file}:${row.line}`, row.change, row.difference, row.target ?? row.name, row.oldFile ?? row.oldName]
      .filter(Boolean)
      .join(" ") + (row.confidence === "possible" ? "?" : "");
  return { ...outcome, rows: (type) => outcome.answer.results.filter((row) => row.type === type).map(spell) };
}

function commit(root, files = {}) {
  writeFiles(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-m", "Change");
}

const shop = {
  "old.py": "def gone():\n    return 1\n",
  "use.py": "from old import gone\n\ndef main():\n    return gone()\n",
  "tests/test_use.py": "from use import main\n\ndef test_main():\n    main()\n",
};

test("a deleted file's function is removed, and its remaining caller and test are named", async () => {
  const root = makeRepository(shop);
  expect((await review(root)).text).toBe("Working tree against HEAD: no changes.");
  rmSync(join(root, "old.py"));
  const { rows, text } = await review(root);
  expect(rows("symbol")).toEqual(["old.py:1 removed gone"]);
  expect(rows("dangling")).toEqual(["use.py:1 gone", "use.py:4 gone"]);
  expect(rows("test")).toEqual(["tests/test_use.py:1"]);
  expect(text).toMatch(/4:\w{3}\| {4}return gone\(\) {2}\[in main, needs gone\]/);
  expect(JSON.parse((await review(root, { format: "json", limit: 1 })).text)).toMatchObject({
    total: 6,
    results: [{ line: 1 }],
  });
});

test("a moved file and an untracked one are both reported, and a move within a package breaks nothing", async () => {
  const root = makeRepository({ "a.go": "package p\nfunc A() {}\n", "u.go": "package p\nfunc U() { A() }\n" });
  git(root, "mv", "a.go", "b.go");
  writeFiles(root, { "c.go": "package p\nfunc C() {}\n" });
  const { rows } = await review(root);
  expect(rows("file")).toEqual(["b.go:1 renamed a.go", "c.go:1 untracked"]);
  expect(rows("symbol")).toEqual(["b.go:2 moved A a.go", "c.go:2 added C"]);
  expect(rows("dangling")).toEqual([]);
});

test("a file that was moved and edited without git strands its importers", async () => {
  const code = "export function a() {\n  return 1;\n}\nexport function b() {\n  return 2;\n}\n";
  const root = makeRepository({ "a.ts": code, "u.ts": 'import { a } from "./a";\n', "v.ts": 'import "./a";\n' });
  renameSync(join(root, "a.ts"), join(root, "b.ts"));
  writeFiles(root, { "b.ts": code.replace("2", "3") });
  const { rows } = await review(root);
  expect(rows("symbol")).toEqual(["b.ts:1 moved a a.ts", "b.ts:4 moved body b a.ts"]);
  expect(rows("dangling")).toEqual(["u.ts:1 a", "v.ts:1 a.ts"]);
});

test("symbols move between files and change their names", async () => {
  const body = "(items):\n    return sorted(items, reverse=True)\n";
  const root = makeRepository({
    "a.py": `def moves(): return 1\ndef old${body}def stays(): old([])\n`,
    "b.py": "X = 1\n",
    "u.py": "from a import moves\n",
    "v.py": "from b import X\n",
  });
  writeFiles(root, {
    "a.py": `def new${body}def stays(): old([])\n`,
    "b.py": "X = 1\ndef moves(): return 1\n",
    "v.py": "from b import X, moves\n",
  });
  const { rows } = await review(root);
  expect(rows("symbol")).toEqual(["a.py:1 renamed new old", "b.py:2 moved moves a.py"]);
  expect(rows("dangling")).toEqual(["a.py:3 old", "u.py:1 moves"]);
});

test("a new signature lists callers and overrides, and impact reaches tests through an interface", async () => {
  const files = {
    "horn.ts": "export interface Horn { ring(): void }\nexport class Loud implements Horn {\n  ring() {}\n}\n",
    "soft.ts": 'import { Loud } from "./horn";\nclass Soft extends Loud { ring() {} }\nnew Loud().ring();\n',
    "door.ts": 'import { Horn } from "./horn";\nexport function knock(h: Horn) { h.ring(); }\n',
    "door.test.ts": 'import { knock } from "./door";\ntest("x", () => knock(h));\n',
    "other.test.ts": 'test("y", () => {});\n',
  };
  const root = makeRepository(files);
  writeFiles(root, {
    "horn.ts": files["horn.ts"].replace("  ring()", "  ring(times: number)"),
    "soft.ts": files["soft.ts"].replace(".ring()", ".ring(1)"),
  });
  const { rows, text, answer } = await review(root);
  expect(text).toContain("  3 method Loud.ring changed signature\n    - ring()\n    + ring(times: number)");
  const callers = answer.results.filter(({ type }) => type === "caller");
  expect(callers.map(({ file, line, remark }) => [file, line, remark])).toEqual([
    ["door.ts", 2, undefined],
    ["soft.ts", 3, "edited"],
    ["soft.ts", 2, "override"],
  ]);
  expect(rows("impact")).toContain("door.ts:2 knock");
  expect(rows("test")).toEqual(["door.test.ts:1"]);
});

test("staged changes are judged against the index, not the work tree", async () => {
  const root = makeRepository(shop);
  git(root, "rm", "old.py");
  writeFiles(root, { "use.py": "def main():\n    pass\n", "new.py": "from old import gone\n" });
  const staged = await review(root, { staged: true });
  expect(staged.rows("file")).toEqual(["old.py:1 deleted"]);
  expect(staged.rows("dangling")).toEqual(["use.py:1 gone", "use.py:4 gone"]);
  expect(staged.text).toContain("4|return gone()");
  expect((await review(root)).rows("dangling")).toEqual(["new.py:1 gone"]);
});

test("a range is judged against its last commit, with that commit's settings", async () => {
  const config = (folder) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`./${folder}/*`] } } });
  const root = makeRepository({
    "tsconfig.json": config("lib"),
    "lib/a.ts": "export function f() {}\nexport function g() {}\n",
    "u.ts": 'import { f } from "@/a";\nf();\n',
  });
  commit(root, { "lib/a.ts": "export function g() {}\n" });
  git(root, "tag", "v2");
  git(root, "rm", "u.ts");
  commit(root, { "tsconfig.json": config("src") });
  writeFiles(root, { "lib/a.ts": "export function f() {}\n" });
  for (const args of [{ base: "v2~..v2" }, { range: "v2~...v2" }, { base: "v2^!" }, { paths: ["v2~..v2"] }]) {
    const { rows } = await review(root, args);
    expect([...rows("symbol"), ...rows("dangling")]).toEqual(["lib/a.ts:1 removed f", "u.ts:1 f", "u.ts:2 f"]);
  }
  expect((await review(root, { base: "v2~^!" })).answer.counts).toMatchObject({ file: 3, added: 2 });
});

test("a base is met where the branches parted, and work that was undone is no change", async () => {
  const root = makeRepository({ "a.py": "A = 1\n" });
  git(root, "branch", "topic");
  commit(root, { "theirs.py": "def theirs(): pass\n" });
  git(root, "checkout", "topic");
  commit(root, { "ours.py": "def ours(): pass\n", "a.py": "A = 2\n" });
  writeFiles(root, { "a.py": "A = 1\n", "new.py": "" });
  const { rows, text } = await review(root, { base: "main" });
  expect(rows("file")).toEqual(["new.py:1 untracked", "ours.py:1 added"]);
  expect(text).toContain("merge base with main");
});

test("conflicts come first, and markers that were staged count too", async () => {
  const root = makeRepository({ "a.py": "X = 0\ndef f():\n    return 1\n" });
  git(root, "checkout", "-b", "topic");
  commit(root, { "a.py": "X = 0\ndef f():\n    return 2\n" });
  git(root, "checkout", "main");
  commit(root, { "a.py": "X = 0\ndef f():\n    return 3\n" });
  expect(() => git(root, "merge", "topic")).toThrow();
  const { rows } = await review(root);
  expect([...rows("conflict"), ...rows("symbol")]).toEqual(["a.py:3 both modified"]);
  expect((await review(root, { staged: true })).rows("conflict")).toEqual(["a.py:3 both modified"]);
  git(root, "add", ".");
  expect((await review(root)).rows("conflict")).toEqual(["a.py:3 conflict markers left in"]);
});

test("an unknown revision is an error, and no ref or path is taken for an option or a command", async () => {
  const root = makeRepository(shop);
  const file = join(root, "made");
  for (const base of [
    "nope",
    "HEAD..nope",
    `--output=${file}`,
    `HEAD..--output=${file}`,
    `$(touch ${file})`,
    "HEAD:use.py",
    "^HEAD",
  ])
    await expect(review(root, { base })).rejects.toThrow(/^Unknown revision .* Recent refs: main/);
  await expect(review(root, { paths: [`--output=${file}`] })).rejects.toThrow("is no file, folder or revision");
  expect(existsSync(file)).toBe(false);
  await expect(review(root, { staged: true, base: "HEAD..HEAD" })).rejects.toThrow("either");
  await expect(review(makeProject(shop))).rejects.toThrow("not in a git repository");
});

test("a repository without commits, odd files and excluded folders", async () => {
  const root = makeProject({
    "é b.py": "def f(): pass\n",
    "vendor/v.go": "package v\n",
    "big.py": "x = 1\n".repeat(99),
    "i.png": "\0",
  });
  git(root, "init");
  symlinkSync("é b.py", join(root, "link.py"));
  git(root, "add", "link.py");
  const { rows, text } = await review(root, { maxFileSize: 100 });
  expect(rows("symbol")).toEqual(["é b.py:1 added f"]);
  expect(text).toContain(
    "big.py untracked (not compared: larger than maxFileSize)\ni.png untracked\nlink.py added (not compared: a link",
  );
  expect(text).toContain("Skipped (excluded by default): vendor/");
});

test("other line endings change no symbol, and git's index is left alone", async () => {
  const root = makeRepository(shop);
  writeFiles(root, { "use.py": `\uFEFF${shop["use.py"].replaceAll("\n", "\r\n")}` });
  utimesSync(join(root, "old.py"), 1, 1);
  const index = readFileSync(join(root, ".git/index"));
  expect((await review(root)).text).toContain("Changes:\nuse.py modified (no symbol differs)");
  expect(readFileSync(join(root, ".git/index"))).toEqual(index);
});

test("paths narrow the changes but not their consequences, and one wrong path does not stop the rest", async () => {
  const root = makeRepository({ ...shop, "lib/b.py": "B = 1\n" });
  rmSync(join(root, "old.py"));
  writeFiles(root, { "lib/b.py": "B = 2\n" });
  const { rows, failed, text } = await review(root, { paths: ["old.py", "nope.py"] });
  expect([rows("file"), rows("dangling").length, failed]).toEqual([["old.py:1 deleted"], 2, true]);
  expect(text).toContain('"nope.py" is no file');
  expect((await review(join(root, "lib"), { paths: ["."] })).rows("symbol")).toEqual(["b.py:1 changed body B"]);
  const { stdout } = canopy(["review", "--root", join(root, "lib"), "--json"], { cwd: root });
  expect(JSON.parse(stdout).results.map(({ file }) => file)).toEqual(["b.py", "b.py"]);
});

test("400 callers fit a budget of 500 tokens, with the total and a way on", async () => {
  const callers = Array.from({ length: 400 }, (_, index) => `def f${index}(): hub()\n`).join("");
  const root = makeRepository({ "a.py": "def hub(): pass\n", "b.py": `from a import hub\n${callers}` });
  writeFiles(root, { "a.py": "def hub(x): pass\n" });
  const { text } = await review(root, { maxTokens: 500 });
  expect(estimateTokens(text)).toBeLessThanOrEqual(500);
  expect(text).toContain("400 callers to check");
  const offset = Number(/continue with offset=(\d+)/.exec(text)[1]);
  expect(text).toContain(`|def f${offset - 3}(): hub()`);
  expect((await review(root, { offset, limit: 1 })).text).toContain(`|def f${offset - 2}(): hub()`);
});

test("past its deadline it gives what it has and says so", async () => {
  const root = makeRepository(shop);
  rmSync(join(root, "old.py"));
  const { text } = await review(root, { timeout: 0 });
  expect(text).toContain("old.py deleted (not compared: time ran out)");
  expect(text).toContain("Time ran out");
});

test("diffs of symbols come in order, each with only its own lines", async () => {
  const code =
    "export class A {\n  /** One. */\n  f() {\n    return 1;\n  }\n  g() {}\n}\nfunction old() {}\nfunction same() {}\n";
  const root = makeRepository({ "a.ts": code });
  writeFiles(root, { "a.ts": `\n${code.replace("One", "Two").replace("1", "2").replace("function old() {}\n", "")}` });
  const { text, failed } = await review(root, { symbols: ["A.f", "sane", "old", "a.ts:same"] });
  expect(text.split("\n")).toEqual([
    "Working tree against HEAD:",
    "a.ts:4 method A.f changed body",
    "@@ -2,4 +3,4 @@",
    "-  /** One. */",
    "+  /** Two. */",
    "   f() {",
    "-    return 1;",
    "+    return 2;",
    "   }",
    '"sane" not found. Did you mean same?',
    "a.ts:8 function old removed",
    "@@ -8,1 +0,0 @@",
    "-function old() {}",
    "a.ts:9 function same unchanged",
  ]);
  expect(failed).toBe(true);
  expect(canopy(["diff", "A"], { cwd: root })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("class A changed\n@@"),
  });
  expect(canopy(["diff"], { cwd: root }).status).toBe(2);
});

test("in Pi", async () => {
  const cwd = makeRepository(shop);
  rmSync(join(cwd, "old.py"));
  const { steps } = await runInPi(
    [
      {
        calls: [
          ["code_review", {}],
          ["code_review", { base: "nope" }],
        ],
      },
    ],
    { cwd },
  );
  expect(steps[0].results).toMatchObject([
    { isError: false, text: expect.stringContaining("needs gone") },
    { isError: true },
  ]);
});
