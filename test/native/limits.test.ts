// One pathological file costs that file only. Each case runs in a process with a cap on its memory and processor time.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { makeProject } from "../support/project.ts";

const inLines = (text) => text.replace(/.{200}/g, "$&\n");
const SOUND = "def ring(): pass\ndef knock(): ring()\n";
// A sanitizer reserves terabytes for itself, and is many times slower.
const capped = process.platform === "linux" && !process.env.PI_CANOPY_PREBUILD ? test : test.skip;

capped.each([
  ["100,000 nested brackets", "deep.py", `x = ${inLines("[".repeat(1e5) + "]".repeat(1e5))}`, /nested more than/],
  ["a line of 50 MB", "long.js", `x = "${"a".repeat(5e7)}"`, /larger than maxFileSize/],
  ["a line of 1 MB", "long.js", "f(1);".repeat(2e5), /minified/],
  ["ambiguity that multiplies the parser's stacks", "Many.java", inLines("a<".repeat(3e4)), /time or memory/],
  ["errors that recovery takes quadratic time over", "lost.go", inLines("> - ".repeat(1e5)), /time or memory/],
  ["a scanner that runs to the end for each token", "lost.svelte", inLines("{[".repeat(1e5)), /time or memory/],
])("%s is named, and the rest is answered", (_, name, text, reason) => {
  const cwd = makeProject({ "sound.py": SOUND, [name]: text });
  const command = [process.execPath, join(packageRoot, "dist/cli.js"), "graph", "calls", "--json"];
  const limits = ["-c", 'ulimit -d 1200000; ulimit -t 20; exec "$@"', "sh"];
  const { status, stdout } = spawnSync("sh", [...limits, ...command], { cwd, env: process.env, encoding: "utf8" });
  expect(status).toBe(0);
  const { edges, notes } = JSON.parse(stdout);
  expect(edges).toMatchObject([{ from: "sound.py:knock", to: "sound.py:ring" }]);
  expect(notes.filter((note) => note.includes(name))).toEqual([expect.stringMatching(reason)]);
});

capped("the densest file that is read at all stays within the limits", () => {
  const cwd = makeProject({ "table.js": `function f() {}\nf([${inLines("1,".repeat(1e6))}]);\n` });
  const command = [join(packageRoot, "dist/cli.js"), "graph", "calls", "--json"];
  const { stdout } = spawnSync(process.execPath, command, { cwd, env: process.env, encoding: "utf8" });
  expect(JSON.parse(stdout)).toMatchObject({ edges: [{ to: "table.js:f" }], notes: [] });
});
