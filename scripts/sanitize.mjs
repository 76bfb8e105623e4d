// Runs the tests of the native code under sanitizers. Needs Linux, and clang 16 or later (or $CLANG).
//   node scripts/sanitize.mjs [address] [thread]
import { spawnSync } from "node:child_process";
import { instrumentedEnvironment } from "./lib/instrumented.mjs";
import { projectRoot } from "./lib/paths.mjs";

const SEARCHES = ["test/tools/query", "test/tools/ast-search", "test/tools/grep"];
const TESTS = {
  address: ["test/native", "test/grammars", "test/languages/conformance", "test/languages/definitions", ...SEARCHES],
  thread: ["test/native/jobs", "test/languages/conformance", ...SEARCHES],
};

const kinds = process.argv.slice(2);
for (const kind of kinds.length > 0 ? kinds : Object.keys(TESTS)) {
  // Node's own handler would end the process before the sanitizer can report a bad access.
  const jest = [
    "--disable-wasm-trap-handler",
    "--experimental-vm-modules",
    "--no-warnings",
    "node_modules/jest/bin/jest.js",
    "--runInBand",
  ];
  const options = { cwd: projectRoot, env: instrumentedEnvironment(kind), stdio: "inherit" };
  if (spawnSync(process.execPath, [...jest, ...TESTS[kind]], options).status !== 0) process.exit(1);
}
