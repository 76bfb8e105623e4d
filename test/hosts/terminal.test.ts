// On a real terminal, which util-linux's `script` provides.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { packageRoot } from "../../src/package-root.ts";
import { canopy } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";

const cwd = makeProject({ "door.py": 'def ring(): pass\ndef knock(): ring("\x1b]0;title\x07")\n', "a.py": "ring()\n" });
const onLinux = process.platform === "linux" ? test : test.skip;

function inTerminal(args, more = {}) {
  const env = {
    PATH: process.env.PATH,
    CANOPY_CACHE_DIR: process.env.CANOPY_CACHE_DIR,
    TERM: "xterm-256color",
    ...more,
  };
  const command = `'${process.execPath}' '${join(packageRoot, "dist/cli.js")}' ${args}`;
  return spawnSync("script", ["-qec", command, "/dev/null"], { cwd, env, encoding: "utf8" }).stdout.replaceAll(
    "\r",
    "",
  );
}

onLinux("a terminal gets colour, and none of the source's control characters", () => {
  const shown = inTerminal("callers ring");
  expect(shown).toContain("\x1b[35mdoor.py\x1b[39m");
  const piped = canopy(["callers", "ring"], { cwd }).stdout;
  expect(piped).not.toContain("\x1b[");
  expect(stripVTControlCharacters(shown)).toBe(piped.replace("\x1b", "\\u001b").replace("\x07", "\\u0007"));
});

onLinux("NO_COLOR and --json get none", () => {
  for (const shown of [inTerminal("callers ring", { NO_COLOR: "1" }), inTerminal("callers ring --json")]) {
    expect(shown).toContain("door.py");
    expect(shown).not.toContain("\x1b");
  }
});
