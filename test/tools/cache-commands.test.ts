import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { canopy } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";

const files = { "a.py": "def a():\n  pass\n", "b.go": "package b\n", "notes.txt": "" };
const [first, second, third] = [makeProject(files), makeProject(files), makeProject(files)];
// Facts are kept only for files that are too old to change again unnoticed.
beforeAll(() => delay(100));

const inCache =
  (folder) =>
  (...args) =>
    JSON.parse(canopy([...args, "--json"], { env: { ...process.env, CANOPY_CACHE_DIR: folder } }).stdout);
const rootsOf = ({ caches }) => caches.map(({ root }) => root).sort();

test("index fills the cache; status lists, prunes and clears caches, and nothing else", () => {
  const home = makeProject({ "mine-0123abcd/keep.txt": "" });
  const run = inCache(home);
  expect(run("status", first)).toMatchObject({ root: first, indexed: false, writable: true, caches: [] });
  expect(run("index", first)).toMatchObject({ files: 2, lines: 3, parsed: 2 });
  expect(run("index", first)).toMatchObject({ files: 2, parsed: 0 });
  for (const root of [second, third]) run("index", root);

  rmSync(third, { recursive: true });
  const status = run("status", first);
  expect(status).toMatchObject({ indexed: true, pruned: [third] });
  expect(rootsOf(status)).toEqual([first, second].sort());
  expect(rootsOf(run("status", first, "--clear"))).toEqual([second]);
  expect(run("status", first, "--clear-all")).toMatchObject({ cleared: [second], caches: [] });
  expect(readdirSync(home)).toEqual(["mine-0123abcd"]);
});

test("a cache that cannot be written is reported, and costs only speed", () => {
  const run = inCache(join(makeProject({ file: "" }), "file/cache"));
  expect(run("index", first)).toMatchObject({ files: 2, notes: [expect.stringContaining("cannot be written")] });
  expect(run("status", first)).toMatchObject({ indexed: false, writable: false });
});

test("index says what the ignore rules hid", () => {
  const { notes } = inCache(makeProject())(
    "index",
    makeProject({ ".gitignore": "src\n*.log", "src/a.py": "", "a.log": "" }),
  );
  expect(notes).toEqual(["No source file was found to parse.", "Skipped (ignored by git): src/"]);
});
