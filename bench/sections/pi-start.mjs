// What loading the extension adds to Pi's start.
import { join } from "node:path";
import { projectRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder } from "../lib/corpora.mjs";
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
}
