import { spawn } from "node:child_process";
import { once } from "node:events";
import { CancelledError } from "../../src/errors.ts";
import { EngineThread } from "../../src/hosts/shared/engine-thread.ts";
import { canopy } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";
import { seededRandom } from "../support/random.ts";

const FILES = 40;
const source = (file, next) => `import m${next}\n${`def f${file}(): m${next}.f${next}()\n`.repeat(300)}`;
const VANDAL = `
  const fs = require("node:fs"), source = ${source};
  for (let round = 0; ; round++) {
    const file = (round * 7) % ${FILES}, path = "m" + file + ".py";
    if (round % 3 === 0) fs.rmSync(path, { force: true });
    else fs.writeFileSync(path, source(file, round % ${FILES}).slice(0, round % 5 ? undefined : round % 4000));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  }`;

test("after parallel and cancelled calls on files that change and vanish, the next call is right", async () => {
  const cwd = makeProject(Object.fromEntries(Array.from({ length: FILES }, (_, i) => [`m${i}.py`, source(i, 0)])));
  const thread = new EngineThread();
  const answerFolder = makeProject();
  const ask = (tool, args, signal) => thread.call({ tool, args, cwd, answerFolder, wants: "answer" }, { signal });
  const graph = ["tree_sitter_graph", { graph_type: "calls" }];
  const questions = [
    graph,
    ["code_refs", { relation: "callers", targets: ["f1"] }],
    ["code_show", { targets: ["f2"], context: true }],
    ["code_map", { view: "unused" }],
    ["search_codebase", { query: ["f3"], mode: "symbol" }],
    ["grep", { pattern: "f4", scope: "symbol" }],
    ["ast_search", { pattern: "$A.f5()", lang: "python" }],
  ];
  const { below, pick } = seededRandom(3);
  const vandal = spawn(process.execPath, ["-e", VANDAL], { cwd });
  try {
    for (let round = 0; round < 15; round++) {
      const signal = () => (below(2) ? AbortSignal.timeout(below(150)) : undefined);
      const outcomes = await Promise.allSettled([0, 1, 2].map(() => ask(...pick(questions), signal())));
      expect(outcomes.filter(({ reason }) => reason && !(reason instanceof CancelledError))).toEqual([]);
    }
    vandal.kill();
    await once(vandal, "exit");
    const env = { ...process.env, CANOPY_CACHE_DIR: makeProject() };
    const fresh = JSON.parse(canopy(["graph", "calls", "--json"], { cwd, env }).stdout);
    expect(fresh.edges.length).toBeGreaterThan(5);
    expect(JSON.parse((await ask(...graph)).json)).toEqual(fresh);
  } finally {
    vandal.kill();
    await thread.close();
  }
});
