import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createCancelFlag } from "../../src/cancel.ts";
import { shortHash } from "../../src/edit/snapshot.ts";
import { Engine } from "../../src/tools/framework/engine.ts";
import { loadTool } from "../../src/tools/index.ts";
import { runTool } from "../support/canopy.ts";
import { anchorsIn, insertAfter, replaceLines, session, setLine, withoutHashes } from "./session.ts";

const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

function collidingWith(text) {
  for (let n = 0; ; n++) if (shortHash(`other ${n}`) === shortHash(text)) return `other ${n}`;
}

test("E1: a twin that has taken a deleted line's place is another line", async () => {
  const s = session("a()\n}\nb()\n}\n");
  const old = await s.anchors();
  s.changeOutside("b()\n}\n");
  const refusal = await s.edit(setLine(old[2], "x"));
  expect([refusal.failed, s.text()]).toEqual([true, "b()\n}\n"]);
  // Even now that the survivor has been shown as line 2.
  expect((await s.edit(setLine(old[2], "x"))).failed).toBe(true);
  await s.edit(setLine(anchorsIn(refusal.text)[2], "x"));
  expect(s.text()).toBe("b()\nx\n");
});

test("E2: a hash that collides proves nothing, and hinders nothing", async () => {
  const twin = collidingWith("two");
  const s = session(`one\ntwo\n${twin}\n`);
  const old = await s.anchors();
  await s.edit(setLine(old[3], "three"));
  expect(s.text()).toBe("one\ntwo\nthree\n");
  s.changeOutside(`one\n${twin}\nthree\n`);
  expect((await s.edit(setLine(old[2], "x"))).failed).toBe(true);
  expect(s.text()).toContain(twin);
});

test.each([
  ["text", "line 3\n", "line three\n"],
  ["indentation", "line 3\n", "  line 3\n"],
  ["length, by a new line", "line 3\n", "line 3\nnew\n"],
  ["length, by a deletion", "line 3\n", ""],
])("E3: a range is refused if its inside has changed in %s, until that was shown", async (_, from, to) => {
  const s = session(numbered(6));
  const old = await s.anchors();
  s.changeOutside(numbered(6).replace(from, to));
  await s.read({ limit: 1 });
  const { failed, text } = await s.edit(replaceLines(old[1], old[5], "x"));
  expect([failed, s.text()]).toEqual([true, numbered(6).replace(from, to)]);
  expect(text).toContain(`|${to.split("\n").at(-2) ?? "line 4"}`);
  await s.edit(replaceLines(old[1], old[5], "x"));
  expect(s.text()).toBe("x\nline 6\n");
});

test("E3: another session's edit is a change that this one has not seen", async () => {
  const s = session(numbered(5));
  const callAs = async (reader, tool, args) => {
    const surroundings = { cwd: s.cwd, reader, audience: "model", cancel: createCancelFlag() };
    return (await new Engine().run(await loadTool(tool), { path: "a.txt", ...args }, surroundings)).text();
  };
  const old = anchorsIn(await callAs("first", "read", {}));
  await callAs("second", "edit", { edits: [setLine(old[3], "theirs")] });
  for (const reader of ["a fork of the first", "first"]) {
    expect(await callAs(reader, "edit", { edits: [replaceLines(old[1], old[5], "x")] })).toMatch(
      /^Nothing was written/,
    );
  }
  expect(s.text()).toContain("theirs");
});

test("E4: a line that has moved is followed, with a note, and every anchor shown is usable", async () => {
  const s = session(numbered(10));
  const old = await s.anchors();
  s.changeOutside(`top\n${numbered(10)}`);
  const moved = await s.edit(setLine(old[9], "nine"));
  expect(moved.text).toContain("Followed lines that had moved: 9 to 10.");
  const fresh = Object.values(anchorsIn(moved.text));
  await s.edit(insertAfter("0", "very top"));
  await s.edit(...[old[1], ...fresh].map((anchor) => setLine(anchor, "x")));
  expect(s.text()).toBe("very top\ntop\nx\nline 2\nline 3\nline 4\nline 5\nline 6\nx\nx\nx\nx\n");
});

test("E12: one stale edit stops all, and the refusal says so first and shows the lines as they are", async () => {
  const s = session(numbered(20));
  const old = await s.anchors();
  const changed = `top\n${numbered(20).replace("line 10\n", "theirs\n")}`;
  s.changeOutside(changed);
  const { failed, text } = await s.edit(setLine(old[1], "a"), setLine(old[10], "b"), setLine(old[20], "c"));
  expect([failed, s.text()]).toEqual([true, changed]);
  expect(text).toMatch(/^Nothing was written to a.txt.\nedits\[1\]: 10:... is stale/);
  expect(withoutHashes(text)).toContain("9|line 8\n10|line 9\n11|theirs\n12|line 11\n13|line 12");
});

test("an anchor that was made up, is no anchor or is of another file is refused", async () => {
  const s = session("same\n", "a.txt", { "b.txt": "same\n" });
  const ofOther = await s.anchors({ path: "b.txt" });
  for (const anchor of [ofOther[1], "1", "1:zzz", "99:abc", ""]) {
    expect((await s.edit(setLine(anchor, "x"))).failed).toBe(true);
  }
  expect(s.text()).toBe("same\n");
});

test("anchors outlast a change of line endings, and come back with their file", async () => {
  const s = session("a\n}\n}\n");
  const old = await s.anchors();
  s.changeOutside("else\n");
  await s.read();
  s.changeOutside("a\n}\n}\n");
  await s.edit(setLine(`${old[3].toUpperCase()}|}`, "c"));
  s.changeOutside("a\r\n}\r\nc\r\n");
  await s.edit(setLine(old[2], "b"));
  expect(s.text()).toBe("a\r\nb\r\nc\r\n");
});

test("the next result, and only that, tells of a file that has changed by other means", async () => {
  const s = session("a\n", "a.txt", { "b.txt": "b\n", "c.txt": "c\n" });
  const noticeOf = async (call) => (await call).answer.notes.join();
  const next = () => noticeOf(runTool("tree_sitter_languages", {}, s.cwd));
  await s.read({ path: "b.txt" });
  expect(await noticeOf(s.edit(setLine((await s.anchors())[1], "A")))).toBe("");
  expect(await noticeOf(s.call("write", { content: "own\n" }))).toBe("");
  s.changeOutside("own\n");
  appendFileSync(join(s.cwd, "c.txt"), "never read\n");
  expect(await next()).toBe("");

  s.changeOutside("OWN\n");
  rmSync(join(s.cwd, "b.txt"));
  expect(await next()).toBe("Changed on disk since you read them: b.txt (deleted), a.txt");
  expect(await next()).toBe("");
  s.changeOutside("again\n");
  expect(await noticeOf(s.call("read", { limit: 1 }))).toBe("Changed on disk since you read it: a.txt");
  expect(await next()).toBe("");
});

test("without a place for snapshots, reading and replacing work, and an anchor's refusal says why", async () => {
  const s = session("a\n");
  const usual = process.env.CANOPY_CACHE_DIR;
  process.env.CANOPY_CACHE_DIR = join(s.file, "cache");
  try {
    expect((await s.edit(setLine((await s.anchors())[1], "x"))).text).toContain("Anchors cannot be kept");
    await s.edit({ oldText: "a", newText: "b" });
    expect(s.text()).toBe("b\n");
  } finally {
    process.env.CANOPY_CACHE_DIR = usual;
  }
});
