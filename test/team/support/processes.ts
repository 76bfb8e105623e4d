import { afterAll } from "@jest/globals";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { packageRoot } from "../../../src/package-root.ts";
import { makeProject } from "../../support/project.ts";

const children = [];
afterAll(() => children.forEach((child) => child.kill("SIGKILL")));

const inherited = Object.entries(process.env).filter(([name]) => !/^(?:PI_CODEBASE|CANOPY_(?!CACHE))/.test(name));

export async function until(find) {
  for (const start = Date.now(); Date.now() - start < 40_000; await delay(10)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Still not true: ${find}`);
}

/** Runs Node beside the test, whose own servers must go on answering. */
export function startNode(args: string[], env = {}, cwd = undefined) {
  const child = spawn(process.execPath, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  children.push(child);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (data) => (output[stream] += data));
  let hasEnded = false;
  const ended = once(child, "close").then(([status]) => ((hasEnded = true), { status, ...output }));
  /** The first match in what it prints. */
  const printed = (pattern: RegExp) =>
    until(() => {
      const match = pattern.exec(output.stdout + output.stderr);
      if (!match && hasEnded) throw new Error(`It ended with: ${output.stdout}${output.stderr}`);
      return match?.[0];
    });
  return { child, output, ended, printed };
}

export const startCanopy = (args: string[], env = {}, cwd = undefined) =>
  startNode([join(packageRoot, "dist/cli.js"), ...args], env, cwd);

/** The environment of a new user of a backend. Their browser does nothing, so that the test can play it. */
export function newUser(url: string, more = {}) {
  const openers = { "xdg-open": "#!/bin/sh\n", open: "#!/bin/sh\n" };
  const HOME = makeProject(openers);
  for (const name of Object.keys(openers)) chmodSync(join(HOME, name), 0o755);
  const PATH = HOME + delimiter + process.env.PATH;
  return { HOME, PATH, CANOPY_EMBEDDING_MODEL: "off", PI_CODEBASE_API_URL: url, ...more };
}
