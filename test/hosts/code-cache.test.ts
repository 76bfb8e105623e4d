import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { makeProject } from "../support/project.ts";

function setUp() {
  const temporary = makeProject();
  const bundle = join(makeProject(), "bundle.js");
  const module = JSON.stringify(join(packageRoot, "src/hosts/cli/code-cache.ts"));
  const launch = `require(${module}).runWithCodeCache(${JSON.stringify(bundle)}, "sample")`;
  const env = { PATH: process.env.PATH, TMPDIR: temporary };
  const run = () => spawnSync(process.execPath, ["-e", launch], { env, encoding: "utf8" }).stdout.trim();
  const write = (word) => writeFileSync(bundle, `(function say() { console.log("${word}"); })();`);
  return { run, write, folder: join(temporary, `canopy-code-${process.getuid()}`) };
}

test("a changed bundle of the same length, or a cut cache, does not run old code", () => {
  const { run, write, folder } = setUp();
  write("one");
  expect([run(), run()]).toEqual(["one", "one"]);
  write("two");
  expect([run(), run()]).toEqual(["two", "two"]);
  const [cache] = readdirSync(folder);
  spawnSync("truncate", ["-s", "100", join(folder, cache)]);
  expect(run()).toBe("two");
});

test("a folder that others can write to is not used", () => {
  const { run, write, folder } = setUp();
  write("one");
  run();
  rmSync(join(folder, readdirSync(folder)[0]));
  chmodSync(folder, 0o777);
  expect(run()).toBe("one");
  expect(readdirSync(folder)).toEqual([]);
});
