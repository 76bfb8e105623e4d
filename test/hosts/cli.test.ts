import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { canopy } from "../support/canopy.ts";
import { packageWithSampleTools } from "../support/package-copy.ts";
import { makeProject, makeRepository } from "../support/project.ts";

const from = packageWithSampleTools();
const cwd = makeRepository({ "app/a.py": "", "app/b.py": "", "app/gen/c.py": "", "lib/d.py": "" });
const run = (...args) => canopy(args, { from, cwd });
const json = (...args) => JSON.parse(run(...args, "--json").stdout);
const start = (...args) => spawn(process.execPath, [join(from, "dist/cli.js"), ...args], { cwd });

test("prints a list as text, or whole as JSON", () => {
  expect(run("files", "app", "--limit", "1")).toEqual({
    status: 0,
    stdout: "a.py\nShowing 1-1 of 3; continue with --offset 1.\n",
    stderr: "",
  });
  expect(json("files", "app", "--offset", "1", "--exclude-dirs", "gen", "--exclude-dirs", "x")).toEqual({
    results: [{ file: "b.py" }],
    total: 2,
    notes: ["Skipped (in excludeDirs): gen/"],
  });
  expect(json("misbehave", "flood").results).toHaveLength(300_000);
});

test("--root may come before or after the command", () => {
  const elsewhere = { from, cwd: makeProject() };
  expect(canopy(["--root", join(cwd, "lib"), "files"], elsewhere).stdout).toBe("d.py\n");
  expect(canopy(["call", "list_files", "--root", join(cwd, "lib")], elsewhere).stdout).toBe("d.py\n");
});

test("derives arguments and flags from the schema", () => {
  const { args } = json("echo", "a", "b", "--lang", "go", "--depth", "2", "--no-tests", "--relation-type", "callees");
  expect(args).toEqual({ targets: ["a", "b"], language: "go", depth: 2, noTests: true, relation_type: "callees" });
  expect(json("callers", "a", "--language=c").args).toEqual({
    targets: ["a"],
    language: "c",
    relation_type: "callers",
  });
  expect(run("files", "--help").stdout).toMatch(/--max-depth <n>[^]*canopy files src/);
});

test.each([
  [["files", "nowhere"], 1, "canopy: Cannot open nowhere: no such file or folder.\n"],
  [[], 2, "Usage: canopy"],
  [["fils"], 2, "Did you mean files?"],
  [["echo"], 2, "missing required argument 'targets'"],
  [["files", "app", "lib"], 2, "too many arguments"],
  [["files", "--limit", "many"], 2, "must be a whole number"],
  [["echo", "a", "--depth", "10"], 2, "at most 9"],
  [["callers", "a", "--depth", "1"], 2, "unknown option '--depth'"],
  [["misbehave", "well"], 2, "Choose count, spin"],
  [["call", "nothing"], 2, "list_files, misbehave, echo"],
  [["call", "echo", "{"], 2, "arguments:1:2: invalid JSON"],
  [["call", "echo", "{}"], 2, "targets"],
  [["call", "misbehave", '{"how": "well"}'], 2, "(count, spin"],
])("%j exits with %i and says why", (args, status, message) => {
  expect(run(...args)).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});

test("an answer that counts as a failure is still printed", () => {
  expect(run("echo", "a", "unknown")).toEqual({ status: 1, stdout: "a\nunknown\n", stderr: "" });
});

test("call reads arguments as Pi does, and notes unknown ones", () => {
  expect(json("call", "echo", '{"targets": "a", "depth": "3", "language": null, "deep": true}')).toEqual({
    args: { targets: ["a"], depth: 3, deep: true },
    notes: ['Unknown parameter "deep" has no effect.'],
  });
});

test("a cut call leaves its whole answer in a file, and clears away old ones", () => {
  const temporary = makeProject({ "canopy-answers-old/a.txt": "", "canopy-answers-recent/a.txt": "" });
  utimesSync(join(temporary, "canopy-answers-old"), 1, 1);
  const callWith = (TMPDIR) => canopy(["call", "misbehave", '{"how": "flood"}'], { from, cwd, env: { TMPDIR } }).stdout;
  expect(readFileSync(/Everything is in (.+)/.exec(callWith(temporary))[1], "utf8")).toContain("row 299999");
  expect(["old", "recent"].map((age) => existsSync(join(temporary, `canopy-answers-${age}`)))).toEqual([false, true]);
  expect(callWith(join(cwd, "app/a.py"))).toMatch(/of 300000.*could not be saved/);
});

test("is quiet when its reader leaves early", async () => {
  const child = start("misbehave", "flood", "--json");
  child.stdout.once("data", () => child.stdout.destroy());
  const [[status], stderr] = await Promise.all([once(child, "exit"), child.stderr.toArray()]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: [] });
});

test("Ctrl-C ends even a call that never looks up", async () => {
  const child = start("misbehave", "hang");
  setTimeout(() => child.kill("SIGINT"), 500);
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
});
