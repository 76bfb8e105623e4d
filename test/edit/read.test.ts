import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { replace, session, setLine, withoutHashes } from "./session.ts";

const functions = (count) => Array.from({ length: count }, (_, n) => `def f${n}(x):\n    return ${n}\n`).join("");

test("lines come with anchors, by offset and limit as in Pi", async () => {
  const s = session("\ufeffa\r\n\r\n c\r\nd");
  expect(await s.read()).toMatch(/^1:[0-9a-f]{3}\|a\n2:[0-9a-f]{3}\|\n3:[0-9a-f]{3}\| c\n4:[0-9a-f]{3}\|d$/);
  expect(withoutHashes(await s.read({ offset: 2, limit: 2 }))).toBe(
    "2|\n3| c\n[Showing lines 2-3 of 4. Use offset=4 to continue.]",
  );
  expect(await s.read({ offset: 0, limit: 99 })).toBe(await s.read());
  await expect(s.read({ offset: 5 })).rejects.toThrow("beyond the end of the file (4 lines)");
  expect(await session("").read()).toBe("[The file is empty.]");
});

test("H3: a cut read appends the outline, once", async () => {
  const s = session(functions(1050), "a.py");
  const text = await s.read();
  expect(text).toContain("[Showing lines 1-2000 of 2100. Use offset=2001 to continue.]\n\nOutline");
  expect(text).toContain("\n1-2 f0\n");
  expect(await s.read({ offset: 2001 })).not.toContain("Outline");
  expect(await s.read({ limit: 10 })).not.toContain("Outline");
});

test("map adds the outline, or says why it cannot", async () => {
  expect(await session(functions(2), "a.py").read({ map: true, limit: 1 })).toMatch(/\n1-2 def f0\(x\)\n3-4 def f1/);
  expect(await session("text\n").read({ map: true })).toMatch(/\|text\nNo outline: there is no grammar/);
});

test("bundle adds what the symbol uses of its own file, and not namesakes", async () => {
  const code = [
    "import os",
    "import sys",
    "LIMIT = 3",
    "shadowed = 0",
    "def helper(): return unused()",
    "def unused(): pass",
    "class A:",
    "    def run(self, shadowed):",
    "        return self.step() + helper() + LIMIT + shadowed + os.sep",
    "    def step(self): pass",
    "    def other(self): pass",
  ];
  const s = session(code.join("\n"), "a.py");
  expect(Object.keys(await s.anchors({ symbol: "A.run", bundle: "local" })).join()).toBe("1,3,5,8,9,10");
  await expect(s.read({ symbol: "helpr" })).rejects.toThrow(/not defined in this file.*helper/);
});

test("a line too long to show gets no anchor, and can be edited by text", async () => {
  const s = session(`${"x".repeat(60_000)}end\nb\n`);
  expect(await s.read()).toMatch(/^1\|x{2000}…\n\[Line 1 has 60003 bytes.*\n.*offset=2/);
  await s.edit(replace("end", "END"));
  expect(s.text().endsWith("xEND\nb\n")).toBe(true);
});

test("paths mean what they mean to Pi", async () => {
  const s = session("a\n", "notes.txt", { "@b.txt": "at\n", "b.txt": "plain\n", "at 1\u202fPM.txt": "shot\n" });
  const paths = ["@notes.txt", "@b.txt", "at 1 PM.txt", pathToFileURL(s.file).href];
  const texts = await Promise.all(paths.map((path) => s.read({ path })));
  expect(texts.map(withoutHashes)).toEqual(["1|a", "1|at", "1|shot", "1|a"]);
  await expect(s.read({ path: "note.txt" })).rejects.toThrow(/no such file.*notes.txt/);
});

test("what is no text is named as such", async () => {
  const s = session(Buffer.from([1, 0, 2]));
  expect(await s.read()).toBe("[a.txt is a binary file of 3 bytes.]");
  await expect(s.edit(setLine("1:000", "x"))).rejects.toThrow("binary");
  await expect(s.read({ path: "." })).rejects.toThrow("is a folder");
  execFileSync("mkfifo", [join(s.cwd, "pipe")]);
  await expect(s.read({ path: "pipe" })).rejects.toThrow("not a regular file");
  await expect(s.call("write", { path: "pipe", content: "" })).rejects.toThrow("not a regular file");
});
