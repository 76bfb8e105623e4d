import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import which from "which";
import { packageRoot } from "../../src/package-root.ts";
import { captured } from "../command-output/captured.ts";
import { STALL_MS, runInPi } from "../support/pi.ts";
import { makeProject } from "../support/project.ts";
import { requestsOf } from "./provider.ts";

const bash = (command, more = {}) => ({ calls: [["bash", { command, ...more }]] });
const resultsOf = ({ steps }) => steps.map((step) => step.results[0]);
const logOf = (text) => readFileSync(/Full output: (.*)\]/.exec(text)[1], "utf8");

const { output } = captured("pytest-fail");
const passing = (count) => Array.from({ length: count }, (_, n) => `test_a.py::test_${n} PASSED\n`).join("");
const linker = "main.c:(.text+0x1): undefined reference to `missing'";
const cwd = makeProject({
  "short.log": output,
  "long.log": output + passing(5000),
  "huge.log": output + passing(200_000),
  "run.sh": `echo '${linker.replace("'", "")}'; cat $1; sleep \${2:-0}; exit 3`,
});

test("bash results are compressed in Pi, with their failures, status and log", async () => {
  const steps = [
    bash("sh run.sh short.log"),
    bash("sh run.sh long.log"),
    bash("sh run.sh long.log 9", { timeout: 1 }),
    bash("PI_RTK_BYPASS=1 sh run.sh short.log"),
    bash("head -20 short.log"),
    bash("sh run.sh short.log > copy.log 2>&1; echo 'no such target'; exit 1"),
  ];
  const [short, long, late, bypassed, head, unknown] = resultsOf(
    await runInPi(steps, { cwd, env: { TMPDIR: makeProject() } }),
  );
  for (const { text, isError } of [short, long, late]) {
    expect(text).toMatch(/undefined reference[^]*assert 41 == 42[^]*test_order.py:11[^]*1 failed, 48 passed/);
    expect(text).not.toContain("PASSED");
    expect(logOf(text)).toContain(output.trimEnd());
    expect(isError).toBe(true);
  }
  expect(short.text).toMatch(/\]\n\nCommand exited with code 3$/);
  expect(late.text).toMatch(/\]\n\nCommand timed out after 1 seconds$/);
  expect(short.structured).toMatchObject({ exit_code: 3, output: expect.stringContaining(output) });
  expect(bypassed.text).toContain(output);
  expect(head.text).toBe(`${output.split("\n").slice(0, 20).join("\n")}\n`);
  expect(unknown.text).toBe("no such target\n\n\nCommand exited with code 1");
  expect(readFileSync(join(cwd, "copy.log"), "utf8")).toContain(output);
});

test("huge output does not stall Pi", async () => {
  const { steps } = await runInPi([bash("sh run.sh huge.log")], { cwd, env: { TMPDIR: makeProject() } });
  expect(steps[0].results[0].text).toContain("Left out: 5 progress, 200048 passing-test lines");
  expect(steps[0].longestStallMs).toBeLessThan(STALL_MS);
});

test("the setting turns compression off", async () => {
  const prompt = JSON.stringify(["bash", { command: "sh run.sh short.log" }]);
  const { results } = await requestsOf(["-e", packageRoot, prompt], {
    cwd,
    agentFiles: { "canopy.json": '{"compress": false}' },
  });
  expect(results[0]).toContain(output);
});

test("what another extension has hidden does not come back from the log", async () => {
  const hider = `export default (pi) => pi.on("tool_result", ({ content }) => ({ content: [{ type: "text", text: content[0].text.replaceAll("PASSED", "*") }] }));`;
  const extensions = ["-e", join(makeProject({ "hider.ts": hider }), "hider.ts"), "-e", packageRoot];
  const prompt = JSON.stringify(["bash", { command: "sh run.sh long.log" }]);
  const { results } = await requestsOf([...extensions, prompt], { cwd, env: { TMPDIR: makeProject() } });
  expect(results[0]).toContain("test_4999 *");
  expect(results[0]).not.toContain("assert 41");
});

test("there is no nu tool without Nushell", async () => {
  const PATH = process.env.PATH.split(delimiter)
    .filter((folder) => !existsSync(join(folder, "nu")))
    .join(delimiter);
  const { tools } = await runInPi([bash("true")], { env: { PATH } });
  expect(tools.map(({ name }) => name)).not.toContain("nu");
});

(which.sync("nu", { nothrow: true }) ? describe : describe.skip)("with Nushell on PATH", () => {
  const nu = (command, more = {}) => ({ calls: [["nu", { command, ...more }]] });

  test("nu runs pipelines, fails, times out and is cancelled", async () => {
    const wide = JSON.stringify([{ ["a".repeat(90)]: 1, last: "kept" }]);
    const steps = [
      { ...nu("sleep 30sec"), cancelAfterMs: 200 },
      nu("open a.json"),
      nu("[1] | get 5"),
      nu("sleep 30sec", { timeout: 0.5 }),
    ];
    expect(resultsOf(await runInPi(steps, { cwd: makeProject({ "a.json": wide }) }))).toMatchObject([
      { text: expect.stringContaining("aborted"), isError: true },
      { text: expect.stringMatching(/last\s+0 +1 +kept/), isError: false },
      { text: expect.stringMatching(/Row number too large[^]*exited with code 1/), isError: true },
      { text: expect.stringContaining("timed out"), isError: true },
    ]);
  });

  test("whoever turns bash off gets no other shell", async () => {
    const { requests } = await requestsOf(["-e", packageRoot, "--exclude-tools", "bash", "hello"]);
    expect(requests[0].tools.map((tool) => tool.function.name)).not.toContain("nu");
  });
});
