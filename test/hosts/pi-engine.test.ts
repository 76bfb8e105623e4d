// The real tools and the real addon, in the real Pi.
import { countTokens } from "gpt-tokenizer";
import { listedParameters, readCatalogue } from "../../src/tools/framework/catalogue.ts";
import { canopy } from "../support/canopy.ts";
import { edgesOf, expectGraphsInPi, graphCall, smallProject } from "../support/graph-in-pi.ts";
import { copyOfPackage } from "../support/package-copy.ts";
import { STALL_MS, runInPi } from "../support/pi.ts";
import { makeProject, writeFiles } from "../support/project.ts";

function pythonFiles(fileCount, functionsPerFile) {
  const define = (_, i) => `def step_${i}(rows):\n    return [step_${i >> 1}(row[${i}:]) for row in rows if row]\n`;
  const source = Array.from({ length: functionsPerFile }, define).join("");
  return Object.fromEntries(Array.from({ length: fileCount }, (_, i) => [`package_${i % 10}/module_${i}.py`, source]));
}

test("a model gets call, import and inheritance graphs", () => expectGraphsInPi());

test("a large graph is cut to valid JSON without stalling Pi", async () => {
  const { steps } = await runInPi([{ calls: [graphCall("calls")] }], { cwd: makeProject(pythonFiles(200, 100)) });
  const { text, whole } = steps[0].results[0];
  expect(edgesOf(text).length).toBeGreaterThan(0);
  expect(countTokens(text)).toBeLessThanOrEqual(4000);
  expect(whole.lines).toBeGreaterThan(0);
  expect(steps[0].longestStallMs).toBeLessThan(STALL_MS);
});

test("cancelling stops the native threads, and the next call is right", async () => {
  const small = { calls: [["tree_sitter_graph", { directory: smallProject(), graph_type: "imports" }]] };
  const cancelled = { calls: [graphCall("calls")], cancelAfterMs: 300 };
  const { steps } = await runInPi([small, cancelled, small], { cwd: makeProject(pythonFiles(400, 2000)) });
  expect(steps[1].results[0].text).toBe("Cancelled.");
  expect(steps[1].cpuAfterCancelMs).toBeLessThan(300);
  expect(edgesOf(steps[2].results[0].text)).toEqual([expect.stringMatching(/door\.py -> .*horn\.py$/)]);
});

test.each([
  ["missing", {}, "No native build was found"],
  ["damaged", { "build/Release/canopy.node": "not a library" }, "canopy.node"],
])("with the addon %s, Pi starts and the tools say why", async (_, files, cause) => {
  const from = copyOfPackage("src", "dist", "queries");
  writeFiles(from, files);
  const cwd = smallProject();
  const { steps } = await runInPi([{ calls: [graphCall("calls")] }, { calls: [["read", { path: "horn.py" }]] }], {
    cwd,
    from,
  });
  const message = expect.stringMatching(`addon could not be loaded.*${cause}`);
  expect(steps[0].results[0]).toMatchObject({ isError: true, text: message });
  expect(steps[1].results[0]).toMatchObject({ isError: false, text: expect.stringContaining("class Horn") });
  expect(canopy(["graph", "calls", cwd], { from })).toEqual({ status: 1, stdout: "", stderr: message });
});

test("all tools together add at most 3,000 tokens to a request", () => {
  const offered = readCatalogue().filter((tool) => !tool.commandOnly);
  const declarations = offered.map((tool) => ({
    name: tool.name,
    description: tool.description,
    parameters: listedParameters(tool),
  }));
  const snippets = offered.map(({ name, promptSnippet }) => `- ${name}: ${promptSnippet}\n`).join("");
  expect(countTokens(JSON.stringify(declarations) + snippets)).toBeLessThanOrEqual(3000);
});
