import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { makeProject } from "./project.ts";

/** Runs the real `pi`, with an agent folder of its own unless `env` names one. Rejects if it fails. */
export function pi(args: string[], { cwd = makeProject(), env = {} } = {}) {
  const command = [join(packageRoot, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js"), ...args];
  const options = { cwd, maxBuffer: Infinity, env: { ...process.env, PI_CODING_AGENT_DIR: makeProject(), ...env } };
  return new Promise((succeed, fail) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) =>
      error ? fail(error) : succeed({ stdout, stderr }),
    ).stdin.end();
  });
}

export interface Step {
  /** The tool calls of one message of the model, each as a name and arguments. */
  calls: [string, object][];
  cancelOnProgress?: boolean;
  cancelOnResult?: boolean;
  cancelAfterMs?: number;
}

/** Has a scripted model take `steps` in one Pi session. `from` is the package to load, or null if it is installed. */
export async function runInPi(steps: Step[], { cwd = makeProject(), from = packageRoot, env = {} } = {}) {
  const report = join(makeProject(), "report.json");
  const extensions = [join(packageRoot, "test/support/scripted-model.ts"), ...(from ? [from] : [])];
  const options = ["-p", "--no-session", "--model", "scripted/model", ...extensions.flatMap((path) => ["-e", path])];
  const prompts = steps.map((step) => JSON.stringify(step));
  const { stderr } = await pi([...options, ...prompts], {
    cwd,
    env: { ...env, PI_OFFLINE: "1", SCRIPTED_MODEL_REPORT: report },
  });
  return { ...JSON.parse(readFileSync(report, "utf8")), stderr };
}

/** Well above a collection or a busy machine's noise, and well below any real work on Pi's thread. The bench has the figure. */
export const STALL_MS = 100;
