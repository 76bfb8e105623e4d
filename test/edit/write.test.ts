import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../../src/edit/write-files.ts";
import { packageRoot } from "../../src/package-root.ts";
import { canopy } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";
import { anchorsIn, replace, session, setLine, withoutHashes } from "./session.ts";

const contentsOf = (folder) =>
  Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), "utf8")]));

test("write makes folders, writes just the content, and returns usable anchors", async () => {
  const s = session("");
  const path = "@types/new/b.txt";
  const { text } = await s.call("write", { path, content: "1:abc|a\r\nb" });
  expect(withoutHashes(text)).toBe(`Wrote ${path} (2 lines).\n1|1|a\n2|b`);
  await s.call("edit", { path, edits: [setLine(anchorsIn(text)[2], "B")] });
  expect(fs.readFileSync(join(s.cwd, path), "utf8")).toBe("1:abc|a\r\nB");
  await expect(s.call("write", { path: "a.txt/b", content: "" })).rejects.toThrow("one of its folders is a file");
});

test("write drops the prefixes of a pasted listing, and tells of a syntax error and of lost line endings", async () => {
  const s = session("let a;\r\nlet b;\r\n", "a.js");
  const { text } = await s.call("write", { content: `${await s.read()}\n}\n` });
  expect(s.text()).toBe("let a;\nlet b;\n}\n");
  expect(text).toMatch(/prefixes[^]*CRLF[^]*New syntax error at line 3/);
});

test.each([
  ["edit", { edits: [replace("old", "a longer one")] }],
  ["write", { content: "a longer one\n" }],
])("%s keeps the mode, symbolic links and hard links", async (tool, args) => {
  for (const link of [fs.symlinkSync, fs.linkSync]) {
    const s = session("old\n");
    fs.chmodSync(s.file, 0o750);
    link(s.file, join(s.cwd, "link"));
    await s.call(tool, { path: "link", ...args });
    expect(contentsOf(s.cwd)).toEqual({ "a.txt": "a longer one\n", link: "a longer one\n" });
    expect(fs.statSync(s.file).mode & 0o777).toBe(0o750);
    expect(fs.lstatSync(join(s.cwd, "link")).isSymbolicLink()).toBe(link === fs.symlinkSync);
  }
});

test("a link to a file that is not there yet is written through", async () => {
  const s = session("");
  fs.symlinkSync("new/target", join(s.cwd, "link"));
  await s.call("write", { path: "link", content: "x" });
  expect(fs.readFileSync(join(s.cwd, "new/target"), "utf8")).toBe("x");
});

test("a fixed root is not left, through a link either", () => {
  const [root, outside] = [makeProject(), makeProject({ a: "old" })];
  fs.symlinkSync(outside, join(root, "out"));
  for (const [tool, args] of [
    ["write", { content: "" }],
    ["edit", { oldText: "old", newText: "" }],
    ["read", {}],
  ]) {
    const run = canopy(["--root", root, "call", tool, JSON.stringify({ path: "out/a", ...args })], { cwd: root });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("outside the root") });
  }
  expect(contentsOf(outside)).toEqual({ a: "old" });
});

describe("the original stays whole", () => {
  const original = `first\n${"filler\n".repeat(100)}`;
  const edit = ["call", "edit", JSON.stringify({ path: "a", oldText: "first", newText: "x".repeat(50_000) })];
  const command = [join(packageRoot, "dist/cli.js"), ...edit];

  test.each([1, 2])("when a file with %d names does not fit on the disk", (names) => {
    const cwd = makeProject({ a: original });
    if (names === 2) fs.linkSync(join(cwd, "a"), join(cwd, "b"));
    const limited = ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, ...command];
    const { status, stderr } = spawnSync("sh", limited, { cwd, encoding: "utf8", env: process.env });
    expect([status, stderr]).toEqual([1, expect.stringContaining("Nothing was written")]);
    expect(Object.values(contentsOf(cwd))).toEqual(Array(names).fill(original));
  });

  test("when the process is killed in the middle of its write, and the next edit works", () => {
    const cwd = makeProject({ a: original });
    const killer = `const fs = require("fs"), write = fs.writeFileSync;
      fs.writeFileSync = (file, data, options) => {
        if (data.length < 50000) return write(file, data, options);
        write(file, data.subarray(0, 100));
        process.kill(process.pid, "SIGKILL");
      };`;
    const preload = ["-r", join(makeProject({ "kill.cjs": killer }), "kill.cjs")];
    expect(spawnSync(process.execPath, [...preload, ...command], { cwd, env: process.env }).signal).toBe("SIGKILL");
    expect(contentsOf(cwd).a).toBe(original);
    for (const name of fs.readdirSync(cwd)) fs.utimesSync(join(cwd, name), 0, 0);
    expect(canopy(edit, { cwd }).status).toBe(0);
    expect(fs.readdirSync(cwd)).toEqual(["a"]);
  });

  test.each([
    ["has just changed", { before: Buffer.from("other") }],
    ["would take a name in use", { moveTo: "c" }],
    ["cannot be moved after all were written", { moveTo: "missing/b" }],
  ])("in every file, when one of them %s", (_, last) => {
    const cwd = makeProject({ a: "old", b: "old", c: "old" });
    const write = (name, { moveTo, before = Buffer.from("old") }) => {
      return { path: join(cwd, name), before, after: Buffer.from("new"), moveTo: moveTo && join(cwd, moveTo) };
    };
    expect(() => writeFiles([write("a", { moveTo: "z" }), write("b", last)])).toThrow("Nothing was written");
    expect(contentsOf(cwd)).toEqual({ a: "old", b: "old", c: "old" });
  });
});
