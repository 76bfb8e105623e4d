// Installs a release's packages as a user on this platform would, and runs the main jobs. It needs only Node and npm.
//   node scripts/try-release.mjs PACKAGES PLATFORM
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const [packages, platform] = process.argv.slice(2);
const tarball = (pattern) =>
  `file:${resolve(
    packages,
    readdirSync(packages).find((name) => pattern.test(name)),
  )}`;
const folder = mkdtempSync(join(tmpdir(), "canopy-release-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

const dependencies = {
  "pi-canopy": tarball(/^pi-canopy-\d/),
  [`pi-canopy-${platform}`]: tarball(new RegExp(`^pi-canopy-${platform}-`)),
};
writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies }));
execSync("npm install --ignore-scripts --no-audit --no-fund", { cwd: folder, stdio: "inherit" });

const cwd = join(folder, "größe x");
mkdirSync(join(cwd, "parts"), { recursive: true });
writeFileSync(join(cwd, "parts/horn.py"), "class Horn:\r\n    def ring(self): pass\r\n");
writeFileSync(
  join(cwd, "door.py"),
  "from parts.horn import Horn\nclass Door(Horn):\n    def knock(self): self.ring()\n",
);

const env = { ...process.env, CANOPY_CACHE_DIR: join(folder, "cache"), PI_OFFLINE: "1" };
const command = join(folder, "node_modules/pi-canopy/dist/cli.js");
const canopy = (...args) => execFileSync(process.execPath, [command, ...args], { cwd, env, encoding: "utf8" });
const edges = (type) => JSON.parse(canopy("graph", type, "--json")).edges.map(({ from, to }) => `${from} ${to}`);

assert.deepEqual(edges("calls"), ["door.py:Door.knock parts/horn.py:Horn.ring"]);
assert.deepEqual(edges("imports"), ["door.py parts/horn.py"]);
assert.deepEqual(edges("inheritance"), ["door.py:Door parts/horn.py:Horn"]);
assert.match(canopy("callers", `${join("parts", "horn.py")}:ring`), /Door\.knock/);
assert.match(canopy("ast", "self.$NAME()", "--lang", "python"), /door\.py/);
assert.match(canopy("call", "grep", '{"pattern": "def ring"}'), /parts\/horn\.py/);
canopy("rename", "Horn.ring", "toot", "--write");
assert.equal(readFileSync(join(cwd, "parts/horn.py"), "utf8"), "class Horn:\r\n    def toot(self): pass\r\n");
assert.deepEqual(edges("calls"), ["door.py:Door.knock parts/horn.py:Horn.toot"]);
console.log(`${platform} works on Node ${process.version}.`);
