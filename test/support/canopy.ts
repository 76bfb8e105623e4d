import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createCancelFlag } from "../../src/cancel.ts";
import { packageRoot } from "../../src/package-root.ts";
import { Engine } from "../../src/tools/framework/engine.ts";
import { loadTool } from "../../src/tools/index.ts";
import { makeProject } from "./project.ts";

/** Runs a tool in this process as Pi would from `cwd`. Pass an engine to keep its index between calls. */
export async function runTool(name: string, args: object, cwd: string, engine = new Engine()) {
  const surroundings = { cwd, audience: "model", cancel: createCancelFlag() };
  const outcome = await engine.run(await loadTool(name), args, surroundings);
  return { answer: outcome.answer, failed: outcome.failed, text: await outcome.text(makeProject()) };
}

/** Runs the command. `from` is the package to take it from; the other options are those of `spawnSync`. */
export function canopy(args: string[], { from = packageRoot, ...options } = {}) {
  const command = [join(from, "dist/cli.js"), ...args];
  const settings = { encoding: "utf8", maxBuffer: Infinity, env: process.env, ...options };
  const { status, stdout, stderr } = spawnSync(process.execPath, command, settings);
  return { status, stdout, stderr };
}
