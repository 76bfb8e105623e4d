// What loading the extension adds to Pi's start, and how long a call holds up Pi's thread.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../scripts/lib/paths.mjs";
import { corpusNamed, scratchFolder } from "../lib/corpora.mjs";
import { run, sideBySide } from "../lib/measure.mjs";
import { milliseconds, table } from "../lib/report.mjs";

const pi = join(projectRoot, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");

export async function piStart({ runs }) {
  const cwd = scratchFolder();
  const environment = ["env", "PI_OFFLINE=1", `PI_CODING_AGENT_DIR=${scratchFolder()}`];
  // With its input closed, Pi starts a session and ends it.
  const start = (...args) =>
    run([...environment, process.execPath, pi, "--mode", "rpc", "--no-session", ...args], { cwd });
  const { alone, extended } = await sideBySide(runs * 5, {
    alone: () => start(),
    extended: () => start("-e", projectRoot),
  });
  const row = table("Pi's start", ["Alone", "With pi-canopy", "Added"]);
  row(milliseconds(alone.ms), milliseconds(extended.ms), milliseconds(extended.ms - alone.ms));

  stalls(environment);
}

function stalls(environment) {
  const graph = ["tree_sitter_graph", { graph_type: "calls" }];
  const steps = [
    { calls: [graph], cancelAfterMs: 250 },
    { calls: [graph] },
    { calls: [["code_refs", { targets: ["QuerySet.filter"], relation: "impact" }]] },
    { calls: [["grep", { pattern: "def " }]] },
    { calls: [["read", { path: "django/db/models/query.py" }]] },
  ];
  const report = join(scratchFolder(), "report.json");
  const extensions = ["-e", join(projectRoot, "test/support/scripted-model.ts"), "-e", projectRoot];
  const command = [process.execPath, pi, "-p", "--no-session", "--model", "scripted/model", ...extensions];
  const prompts = steps.map((step) => JSON.stringify(step));
  const where = { cwd: corpusNamed("python-django").root, cache: scratchFolder() };
  run([...environment, `SCRIPTED_MODEL_REPORT=${report}`, ...command, ...prompts], where);
  const row = table("In Pi on Django, in processor time", ["Call", "Longest stall", "Spent after cancelling"]);
  for (const { calls, longestStallMs, cpuAfterCancelMs } of JSON.parse(readFileSync(report, "utf8")).steps)
    row(calls[0][0], milliseconds(longestStallMs), cpuAfterCancelMs ? milliseconds(cpuAfterCancelMs) : "");
}
