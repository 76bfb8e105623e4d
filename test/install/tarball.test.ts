import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { edgesOf, expectGraphsInPi, smallProject } from "../support/graph-in-pi.ts";
import { pi } from "../support/pi.ts";
import { makeProject } from "../support/project.ts";

const run = (command, args, options = {}) =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe", env: process.env, ...options });

/** A PATH with Node, npm and a shell, and nothing that could compile. */
function pathWithoutCompiler() {
  const folder = makeProject();
  symlinkSync(process.execPath, join(folder, "node"));
  for (const name of ["npm", "sh"]) symlinkSync(realpathSync(run("which", [name]).trim()), join(folder, name));
  return folder;
}

let tarball, env;
beforeAll(() => {
  const destination = makeProject();
  run("npm", ["pack", "--pack-destination", destination], { cwd: packageRoot });
  tarball = join(destination, readdirSync(destination)[0]);
  env = { ...process.env, PATH: pathWithoutCompiler(), CC: "", CXX: "", npm_config_ignore_scripts: "true" };
});

test("the tarball holds the bundles, the queries and one prebuild, and no native source", () => {
  const files = run("tar", ["-tzf", tarball]).split("\n");
  expect(files).toEqual(
    expect.arrayContaining(["package/dist/cli.js", "package/dist/package.json", "package/LICENSE"]),
  );
  expect(files.filter((file) => file.endsWith(".node"))).toEqual([
    `package/prebuilds/${process.platform}-${process.arch}/pi-canopy.node`,
  ]);
  expect(files.some((file) => file.startsWith("package/queries/"))).toBe(true);
  expect(files.filter((file) => /\.(cc?|gyp)$/.test(file))).toEqual([]);
});

test("Pi installs it with no compiler and no scripts, and draws graphs", async () => {
  expect(spawnSync("cc", { env }).error.code).toBe("ENOENT");
  const inPi = { env: { ...env, PI_CODING_AGENT_DIR: makeProject() } };
  await pi(["install", `npm:pi-canopy@file:${tarball}`], inPi);
  await expectGraphsInPi({ from: null, ...inPi });
});

test("npm installs it without Pi, and the command draws a graph on the Node that runs npm", () => {
  const prefix = makeProject({ "package.json": "{}" });
  run("npm", ["install", tarball], { cwd: prefix, env });
  expect(readdirSync(join(prefix, "node_modules"))).not.toContain("@earendil-works");
  const command = [join(prefix, "node_modules/.bin/canopy"), "graph", "imports", smallProject(), "--json"];
  expect(edgesOf(run(process.env.npm_node_execpath ?? process.execPath, command, { env }))).toEqual([
    "door.py -> horn.py",
  ]);
});
