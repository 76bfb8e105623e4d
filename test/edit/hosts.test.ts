import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { packageRoot } from "../../src/package-root.ts";
import { canopy } from "../support/canopy.ts";
import { STALL_MS, runInPi } from "../support/pi.ts";
import { makeProject } from "../support/project.ts";
import { anchorsIn, replace, session, setLine, withoutHashes } from "./session.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const FILE_TOOLS = ["read", "edit", "write"];
const step = (...calls) => ({ calls });

test("E10: processes share anchors and notices, and their simultaneous edits all land", async () => {
  const { cwd, text, changeOutside } = session("a\nb\nc\n");
  const command = (tool, args) => ["call", tool, JSON.stringify({ path: "a.txt", ...args })];
  const at = anchorsIn(canopy(command("read", {}), { cwd }).stdout);
  const edit = (line) =>
    promisify(execFile)(
      process.execPath,
      [join(packageRoot, "dist/cli.js"), ...command("edit", { edits: setLine(at[line], `new\n${line}`) })],
      { cwd, env: process.env },
    );
  await Promise.all([1, 3].map(edit));
  expect(text()).toBe("new\n1\nb\nnew\n3\n");
  changeOutside("else\n");
  expect(canopy(command("edit", { edits: [setLine(at[2], "x")] }), { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Nothing was written[^]*\|else\nChanged on disk since you read it: a.txt\n$/),
  });
});

describe("in Pi", () => {
  const s = session("a\nb\nc\n", "a.txt", {
    "pixel.dat": Buffer.from(PIXEL, "base64"),
    "lib.py": "def f(x):\n    pass\n",
    "use.py": "from lib import f\nf(1)\n",
    "long.py": "x = 'some text in a line'\n".repeat(50_000),
  });
  let run, stock;
  const resultOf = (index) => run.steps[index].results[0];

  beforeAll(async () => {
    const at = await s.anchors();
    const edit = (args) => ["edit", { path: "a.txt", ...args }];
    const steps = [
      step(["read", { path: "a.txt" }]),
      step(edit({ edits: [setLine(at[1], "1\n2")] }), edit({ edits: [setLine(at[3], "3")] })),
      step(
        edit({ oldText: "1", newText: "one" }),
        edit({ edits: JSON.stringify([{ oldText: "2", newText: "two" }]) }),
        edit({ edits: { oldText: "3", newText: "three" } }),
      ),
      step(["bash", { command: "sed s/b/B/ a.txt > b.txt && mv b.txt a.txt" }]),
      step(edit({ edits: [setLine(at[2], "x")] })),
      step(["read", { path: "pixel.dat" }]),
      step(["edit", { path: "lib.py", edits: [replace("(x)", "(x, y)")] }]),
      step(["write", { path: "new/a.txt", content: "a\n" }]),
      step(["read", { path: "long.py" }]),
      step(["edit", { path: "use.py", edits: [{ rename_symbol: { symbol: "f", new_name: "g" } }] }]),
    ];
    // The other extension takes write, and the settings give read and edit back to Pi.
    const agentFolder = makeProject({
      "canopy.json": '{"read": false, "edit": false}',
      "extensions/other.ts": `export default (pi) => pi.registerTool({
        name: "write", label: "write", description: "Theirs", parameters: { type: "object", properties: {} },
        execute: async () => ({ content: [{ type: "text", text: "theirs" }] }),
      });`,
    });
    const yielding = [step(["read", { path: "b.txt" }]), step(["write", {}])];
    [run, stock] = await Promise.all([
      runInPi(steps, { cwd: s.cwd }),
      runInPi(yielding, { cwd: makeProject({ "b.txt": "plain\n" }), env: { PI_CODING_AGENT_DIR: agentFolder } }),
    ]);
  }, 120_000);

  test("H3: read gives anchors and an outline unasked, and scripts the plain text", () => {
    expect(withoutHashes(resultOf(0).text)).toBe("1|a\n2|b\n3|c");
    expect(resultOf(0).structured).toBe("a\nb\nc\n");
    expect(resultOf(8).text).toContain("Outline");
    expect(run.stderr).toBe("");
  });

  test("E10: parallel edits all land, in Pi's own shapes too, and a stale one is an error", () => {
    expect(s.text()).toBe("one\ntwo\nB\nthree\n");
    expect(resultOf(4)).toMatchObject({ isError: true, text: expect.stringMatching(/^Nothing was written/) });
  });

  test("the result of the command that changes a file says so, and no other", () => {
    const told = run.steps.flatMap(({ results }) => results).filter(({ text }) => text.includes("Changed on disk"));
    expect(told).toMatchObject([{ tool: "bash", text: expect.stringMatching(/\nChanged on disk .*: a.txt$/) }]);
  });

  test("an image goes through", () => expect(resultOf(5).structured).toMatchObject({ type: "image", data: PIXEL }));

  test("the index's thread adds the callers", () =>
    expect(resultOf(6).text).toMatch(/Callers:\n use.py 2:...\|f\(1\)/));

  test("a rename is one more kind of edit", () => {
    expect(withoutHashes(resultOf(9).text)).toContain("lib.py\n+1|def g(x, y):\nuse.py\n+1|from lib import g\n+2|g(1)");
    expect(readFileSync(join(s.cwd, "use.py"), "utf8")).toBe("from lib import g\ng(1)\n");
  });

  test("write works", () => expect(readFileSync(join(s.cwd, "new/a.txt"), "utf8")).toBe("a\n"));

  test("Pi's thread is never held for 20 ms", () => {
    // The image is Pi's own work.
    for (const { longestStallMs } of run.steps.toSpliced(5, 1)) expect(longestStallMs).toBeLessThan(STALL_MS);
  });

  test("H1: an override can be switched off, and yields with a notice", () => {
    expect(stock.steps.map(({ results }) => results[0].text)).toEqual(["plain\n", "theirs"]);
    expect(stock.stderr).toMatch(/^pi-canopy leaves the write tool to .*other.ts/);
  });

  test("H2: the three cost at most 380 tokens more than Pi's own", async () => {
    const pi = await import("@earendil-works/pi-coding-agent");
    const { readCatalogue } = await import("../../src/tools/framework/catalogue.ts");
    const cost = ({ name, description, parameters, promptSnippet, promptGuidelines }) =>
      countTokens([JSON.stringify({ name, description, parameters }), promptSnippet, ...promptGuidelines].join("\n"));
    const sum = (tools) => tools.reduce((total, tool) => total + cost(tool), 0);
    const own = [pi.createReadToolDefinition, pi.createEditToolDefinition, pi.createWriteToolDefinition];
    const ours = readCatalogue().filter(({ name }) => FILE_TOOLS.includes(name));
    expect(sum(ours) - sum(own.map((create) => create(".")))).toBeLessThanOrEqual(380);
  });
});
