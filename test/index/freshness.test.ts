import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openCodebase } from "../../src/analysis/codebase.ts";
import { buildGraph } from "../../src/analysis/graphs.ts";
import { cacheFolderOf, listCaches } from "../../src/index/cache-folder.ts";
import { packageRoot } from "../../src/package-root.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { git, makeProject, makeRepository, writeFiles } from "../support/project.ts";

const sharedCache = process.env.CANOPY_CACHE_DIR;
beforeEach(() => void (process.env.CANOPY_CACHE_DIR = makeProject()));
afterEach(() => void (process.env.CANOPY_CACHE_DIR = sharedCache));

/** Until then a file's stamp is not trusted, and nothing is cached. */
const settle = () => sleep(60);

async function ask(workspace, options = {}) {
  const { codebase, files, parsed, cacheProblem } = await openCodebase(workspace, options);
  const graphs = ["calls", "imports", "inheritance"].map((type) =>
    buildGraph(codebase, type, files, { possible: true }),
  );
  const calls = graphs[0].edges.map(({ from, to }) => `${from} ${to}`);
  return { graphs, calls, parsed, cacheProblem, snapshot: codebase.snapshot };
}

async function askAfresh(root, options = {}) {
  const workspace = new Workspace(root);
  try {
    return await ask(workspace, options);
  } finally {
    await workspace.close();
  }
}

async function askWithoutCache(root) {
  const cache = process.env.CANOPY_CACHE_DIR;
  process.env.CANOPY_CACHE_DIR = makeProject();
  return askAfresh(root).finally(() => (process.env.CANOPY_CACHE_DIR = cache));
}

const segmentsOf = (root) =>
  readdirSync(cacheFolderOf(root))
    .filter((name) => name.endsWith(".facts"))
    .map((name) => join(cacheFolderOf(root), name));

const PING = {
  "a.py": "import b\ndef go(x):\n    b.ping()\n    x.pong()\n",
  "b.py": "def ping(): pass\nclass C:\n    def pong(self): pass\n",
};
const PING_CALLS = ["a.py:go b.py:ping", "a.py:go b.py:C.pong"];

function seeded(seed) {
  return (bound) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) % 9973) % bound;
}

test.each([1, 2, 3])("after any changes, the answers equal a fresh build's (seed %i)", async (seed) => {
  const pick = seeded(seed);
  const module = () => `m${pick(6)}`;
  const source = () =>
    `import { f${pick(3)} as g, C${pick(3)} as Base } from "${["./", "~/"][pick(2)]}${module()}";\nexport * from "./${module()}";\n` +
    `export function f${pick(3)}(x) { g(); x.run${pick(2)}(); return new Base(); }\nexport class C${pick(3)} extends Base { run${pick(2)}() { g().run0(); } }\n`;
  const root = makeProject(Object.fromEntries([0, 1, 2, 3].map((n) => [`m${n}.ts`, source()])));
  const running = new Workspace(root);
  for (let step = 0; step < 40; step++) {
    const path = join(root, `${["", "", "lib/"][pick(3)]}${module()}.ts`);
    const change = pick(7);
    if (change === 0) rmSync(path, { force: true });
    else if (change === 1 && existsSync(path)) renameSync(path, join(root, `${module()}.ts`));
    else if (change === 2)
      writeFiles(root, { "tsconfig.json": `{"compilerOptions":{"paths":{"~/*":["${["./", "lib/"][pick(2)]}*"]}}}` });
    else writeFiles(root, { [path.slice(root.length + 1)]: source() });
    if (pick(2)) await settle();
    // Sometimes another process gets there first, through the shared cache.
    const { graphs } = await (pick(4) ? ask(running) : askAfresh(root));
    expect(graphs).toEqual((await askWithoutCache(root)).graphs);
  }
  expect(segmentsOf(root).length).toBeLessThan(14);
  await running.close();
});

test("an unchanged tree is not parsed again, in this process or the next", async () => {
  const root = makeProject(PING);
  await settle();
  const running = new Workspace(root);
  const first = await ask(running);
  expect(first.parsed).toBe(2);
  expect((await ask(running)).snapshot).toBe(first.snapshot);
  expect(await askAfresh(root)).toMatchObject({ parsed: 0, calls: PING_CALLS });
  writeFiles(root, { "b.py": `# a comment\n${PING["b.py"]}` });
  expect(await ask(running)).toMatchObject({ parsed: 1, calls: PING_CALLS });
  await running.close();
});

test("an edit of equal size shows, at once and with its time of modification put back", async () => {
  const root = makeProject(PING);
  const running = new Workspace(root);
  for (const name of ["pang", "ping", "pung", "ping"]) {
    const { atime, mtime } = statSync(join(root, "b.py"));
    writeFiles(root, { "b.py": PING["b.py"].replace("ping", name) });
    utimesSync(join(root, "b.py"), atime, mtime);
    if (name === "pung") await settle();
    expect((await ask(running)).calls.includes(PING_CALLS[0])).toBe(name === "ping");
  }
  await running.close();
});

test("a switch of branch shows at once", async () => {
  const root = makeRepository(PING);
  git(root, "switch", "-c", "other");
  writeFiles(root, { "a.py": "def fresh(): pass\nfresh()\n" });
  git(root, "commit", "-am", "Change");
  git(root, "switch", "main");
  await settle();
  expect((await askAfresh(root)).calls).toEqual(PING_CALLS);
  git(root, "switch", "other");
  expect((await askAfresh(root)).calls).toEqual(["a.py a.py:fresh"]);
});

test("a cache damaged anywhere gives the right answer", async () => {
  const root = makeProject(PING);
  await settle();
  await askAfresh(root);
  const sound = readFileSync(segmentsOf(root)[0]);
  const flipped = (at) => Buffer.from(sound).fill(sound[at] ^ 0x55, at, at + 1);
  const damages = [Buffer.alloc(0), sound.subarray(0, -9), Buffer.from(sound).fill(0, sound.length / 2)];
  for (let at = 0; at < sound.length; at += 23) damages.push(flipped(at));
  for (const bytes of damages) {
    const [file, ...others] = segmentsOf(root);
    expect(others).toEqual([]);
    writeFileSync(file, bytes);
    expect((await askAfresh(root)).calls).toEqual(PING_CALLS);
  }
});

test("another version's cache is not used, and goes once it is old", async () => {
  const root = makeProject(PING);
  await settle();
  await askAfresh(root);
  const foreign = join(cacheFolderOf(root), "00000000-1-a.facts");
  renameSync(segmentsOf(root)[0], foreign);
  utimesSync(foreign, 0, 0);
  expect(await askAfresh(root)).toMatchObject({ parsed: 2, calls: PING_CALLS });
  expect(existsSync(foreign)).toBe(false);
});

test("a cache that cannot be written costs only speed", async () => {
  const root = makeProject(PING);
  process.env.CANOPY_CACHE_DIR = join(root, "a.py", "cache");
  await settle();
  expect(await askAfresh(root)).toMatchObject({ calls: PING_CALLS, cacheProblem: expect.any(String) });
});

test("a changed size limit takes effect both ways", async () => {
  const root = makeProject(PING);
  await settle();
  for (const maxFileSize of [1000, 10, 1000]) {
    expect((await askAfresh(root, { maxFileSize })).calls).toEqual(maxFileSize === 10 ? [] : PING_CALLS);
  }
});

test("the cache of a vanished work tree goes, and nothing else in the folder does", async () => {
  writeFiles(process.env.CANOPY_CACHE_DIR, { "mine-0123abcd/keep.txt": "" });
  const [gone, kept] = [makeProject(PING), makeProject(PING)];
  await settle();
  await askAfresh(gone);
  rmSync(gone, { recursive: true });
  await askAfresh(kept);
  expect(listCaches().map(({ root }) => root)).toEqual([kept]);
  expect(existsSync(join(process.env.CANOPY_CACHE_DIR, "mine-0123abcd/keep.txt"))).toBe(true);
});

const manyFiles = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`m${n}.py`, `def f${n}(): pass\n${`f${n}()\n`.repeat(60)}`]),
  );

test("past a deadline the answer says that it is incomplete, and the next call goes on", async () => {
  const root = makeProject(manyFiles(1000));
  await settle();
  const running = new Workspace(root);
  const early = await ask(running, { deadline: Date.now() });
  expect([...early.snapshot.notes].join()).toMatch(/not yet indexed/);
  const whole = await ask(running);
  expect([whole.calls.length, whole.parsed, whole.snapshot.notes.size]).toEqual([1000, 1000 - early.parsed, 0]);
  await running.close();
});

test("processes that share a cache, some killed as they write, leave it right", async () => {
  const root = makeProject(manyFiles(200));
  await settle();
  const start = () =>
    spawn(process.execPath, [join(packageRoot, "dist/cli.js"), "graph", "imports", root], {
      stdio: "ignore",
      env: process.env,
    });
  const [victim, survivor] = [start(), start()];
  const exits = [once(victim, "exit"), once(survivor, "exit")];
  const isWriting = () => existsSync(cacheFolderOf(root)) && readdirSync(cacheFolderOf(root)).length > 1;
  while (!isWriting() && survivor.exitCode === null) await sleep(1);
  victim.kill("SIGKILL");
  expect((await Promise.all(exits))[1][0]).toBe(0);
  writeFileSync(`${segmentsOf(root)[0]}.partial`, "half");
  const { calls, parsed } = await askAfresh(root);
  expect([calls.length, parsed]).toEqual([200, 0]);
});
