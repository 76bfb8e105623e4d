// Turns a checkout into a working package. npm runs this for `npm ci`, `npm pack` and an install from git.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./lib/paths.mjs";

const options = { cwd: projectRoot, stdio: ["ignore", process.stderr, "inherit"] };
const node = (...args) => execFileSync(process.execPath, args, options);
// Without --ignore-scripts, npm would run this script again.
const npm = (...args) =>
  node(process.env.npm_execpath, ...args, "--ignore-scripts", "--no-save", "--no-audit", "--no-fund");

// Pi installs from git without the development dependencies, and the grammars and build tools are among them.
const mustBorrowTools = !existsSync(join(projectRoot, "node_modules/prebuildify"));
if (mustBorrowTools) npm("install", "--include=dev");

node("scripts/bundle.mjs");
node("scripts/prebuild.mjs");

if (mustBorrowTools) {
  npm("prune", "--omit=dev");
  for (const folder of ["build", "native/libraries/build", "native/libraries/staged"]) {
    rmSync(join(projectRoot, folder), { recursive: true, force: true });
  }
}
