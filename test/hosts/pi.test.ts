import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { copyOfPackage, packageWithSampleTools } from "../support/package-copy.ts";
import { STALL_MS, runInPi } from "../support/pi.ts";
import { makeRepository } from "../support/project.ts";

const from = packageWithSampleTools();
const cwd = join(makeRepository({ "app/a.py": "", "lib/b.py": "" }), "app");
const misbehave = (how) => ["misbehave", { how }];
const count = { calls: [misbehave("count")] };
const textsOf = ({ steps }) => steps.map((step) => step.results[0].text);

test("a call goes through the worker, with Pi's paths and Pi's lenient arguments", async () => {
  const calls = [["list_files", { directory: "..", limit: "5" }]];
  const failing = [[["list_files", { directory: "nowhere" }]], [["echo", { targets: "unknown" }]]];
  const { steps, tools, stderr } = await runInPi(
    [calls, ...failing].map((calls) => ({ calls })),
    { cwd, from },
  );
  expect(stderr).toBe("");
  expect(steps.map((step) => step.results[0])).toMatchObject([
    {
      text: "a.py\n../lib/b.py",
      isError: false,
      structured: { results: [{ file: "a.py" }, { file: "../lib/b.py" }], total: 2 },
    },
    { text: "Cannot open nowhere: no such file or folder.", isError: true },
    { text: "unknown", isError: true },
  ]);
  const { properties } = tools.find(({ name }) => name === "list_files").parameters;
  expect(Object.keys(properties)).toEqual(["directory", "excludeDirs", "maxDepth", "limit", "offset", "maxTokens"]);
});

test("a huge answer does not stall Pi, and its file lasts until shutdown", async () => {
  const { steps } = await runInPi([count, { calls: [misbehave("flood")] }], { cwd, from });
  const { text, structured, whole } = steps[1].results[0];
  expect(text).toMatch(/Showing 1-\d+ of 300000; continue with offset=\d+/);
  expect(whole.lines).toBe(300_000);
  expect(existsSync(dirname(whole.path))).toBe(false);
  expect(structured).toMatchObject({ total: 300_000, notes: [expect.stringMatching(/^Lists are cut.*\.json$/)] });
  for (const step of steps) expect(step.longestStallMs).toBeLessThan(STALL_MS);
});

test("cancelling stops the work and what waits behind it, and keeps the engine", async () => {
  const spin = { calls: [misbehave("spin"), misbehave("count")], cancelOnProgress: true };
  const run = await runInPi([count, spin, count], { cwd, from });
  expect(textsOf(run)).toEqual(["call 1", "Cancelled.", "call 3"]);
  expect(run.steps[1].progress).toEqual(["Working"]);
  expect(run.steps[1].cpuAfterCancelMs).toBeLessThan(300);
});

test("a thread that exits, throws or hangs is replaced", async () => {
  const faults = [
    { calls: [misbehave("exit")] },
    { calls: [misbehave("bug")] },
    { calls: [misbehave("hang")], cancelOnProgress: true },
  ];
  const run = await runInPi(
    faults.flatMap((fault) => [fault, count]),
    { cwd, from },
  );
  const failed = (cause) => expect.stringMatching(`restarts with the next call: .*${cause}`);
  expect(textsOf(run)).toEqual([failed("3"), "call 1", failed("a bug"), "call 1", "Cancelled.", "call 1"]);
});

test("a single-file tool does not wait for the index's thread", async () => {
  const busy = { calls: [misbehave("spin"), ["echo", { targets: ["quick"] }]], cancelOnResult: true };
  const { steps } = await runInPi([busy, count], { cwd, from });
  expect(steps[0].results.map(({ text }) => text)).toEqual(["quick", "Cancelled."]);
});

test("Pi starts with a checkout that was never built, and says what to do", async () => {
  const { steps, stderr } = await runInPi([{ calls: [["bash", { command: "echo fine" }]] }], {
    from: copyOfPackage("src"),
  });
  expect(steps[0].results[0].text).toContain("fine");
  expect(stderr).toMatch(/pi-canopy is not built.*npm ci/);
});
