import { countTokens } from "gpt-tokenizer";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { guidanceFor } from "../../src/hosts/shared/guidance.ts";
import { packageRoot } from "../../src/package-root.ts";
import { readCatalogue } from "../../src/tools/framework/catalogue.ts";
import { makeProject } from "../support/project.ts";
import { requestsOf } from "./provider.ts";

const ours = ["-e", packageRoot];
const call = (name, args) => JSON.stringify([name, args]);
const grep = call("bash", { command: "grep -rn ring_twice ." });
const files = { "a.py": "def ring_twice(): ...\n" };
const systemTexts = ({ messages }) =>
  messages.filter(({ role }) => /system|developer/.test(role)).map(({ content }) => content);
const hasGuidance = (request) => systemTexts(request).join().includes("always fresh");
const fixedPart = (request) => systemTexts(request).join("\n") + JSON.stringify(request.tools);
const toolNames = ({ tools }) => tools.map((tool) => tool.function.name);

test("all tools and guidance add at most 3,000 tokens, and stay the same while the index changes", async () => {
  const bin = makeProject({ nu: "" });
  chmodSync(join(bin, "nu"), 0o755);
  const options = { cwd: makeProject(files), env: { PATH: bin + delimiter + process.env.PATH } };
  const prompts = [call("code_map", {}), call("bash", { command: "echo 'def b(): ...' > b.py" }), call("code_map", {})];
  const [stock, { requests, results }] = await Promise.all([
    requestsOf(["hello"], options),
    requestsOf([...ours, ...prompts], options),
  ]);

  const offered = readCatalogue()
    .filter((tool) => !tool.commandOnly)
    .map(({ name }) => name);
  expect(toolNames(requests[0])).toEqual(expect.arrayContaining([...offered, "nu"]));
  expect(hasGuidance(requests[0])).toBe(true);
  expect(countTokens(fixedPart(requests[0])) - countTokens(fixedPart(stock.requests[0]))).toBeLessThanOrEqual(3000);
  expect(results).toEqual([expect.stringContaining("1 file"), expect.anything(), expect.stringContaining("2 files")]);
  expect(new Set(requests.map(fixedPart)).size).toBe(1);
});

test("guidance names only active tools", () => {
  expect(guidanceFor(["read", "bash"])).toBeUndefined();
  expect(guidanceFor(["code_refs"]).match(/code_\w+|search_\w+/g)).toEqual(["code_refs"]);
});

test("a nudge follows the unchanged result, once", async () => {
  const { results } = await requestsOf([...ours, grep, grep], { cwd: makeProject(files) });
  const hit = "./a.py:1:def ring_twice(): ...\n";
  expect(results[1]).toBe(hit);
  expect(results[0].slice(hit.length)).toMatch(/^\[canopy\] code_refs [^\n]*$/);
});

test("guidance and nudges are silent while our tools are inactive", async () => {
  const { requests, results } = await requestsOf([...ours, "--tools", "read,bash", grep], { cwd: makeProject(files) });
  expect(hasGuidance(requests[0])).toBe(false);
  expect(results[0]).not.toContain("[canopy]");
});

test("/canopy shows the status, and its switches outlast a reload", async () => {
  const reloader = makeProject({
    "reload.ts": 'export default (pi) => pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });',
  });
  const prompts = ["/canopy nudges off", "/canopy Guidance OFF", "/again", grep, "/canopy", "/canopy nudges maybe"];
  const cwd = makeProject(files);
  const { requests, results, stderr } = await requestsOf([...ours, "-e", join(reloader, "reload.ts"), ...prompts], {
    cwd,
  });
  expect(hasGuidance(requests[0])).toBe(false);
  expect(results[0]).not.toContain("[canopy]");
  expect(stderr).toMatch(
    /Active tools: .*code_map.*\nguidance: off \(until Pi restarts\), nudges: off[^]*Workspace: [^]*Usage: /,
  );
  expect(stderr).toContain(cwd);
});

test.each([
  ["--approve", true],
  ["--no-approve", false],
])("with %s, a project's settings override the global ones: %s", async (flag, counts) => {
  const project = '\uFEFF{\r\n  // Ours.\r\n  "guidance": true, "Nudges": false,\r\n}';
  const { requests, results, stderr } = await requestsOf([...ours, flag, grep], {
    cwd: makeProject({ ...files, ".pi/canopy.json": project }),
    agentFiles: { "canopy.json": '{"guidance": false, "nudge": false, "compress": "no"}' },
  });
  expect(hasGuidance(requests[0])).toBe(counts);
  expect(results[0].includes("[canopy]")).toBe(!counts);
  expect(stderr).toMatch(/unknown setting "nudge"[^]*"compress" must be true or false/);
});
