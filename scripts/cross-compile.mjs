// Compiles every source of the addon for other platforms, with zig. It links and runs nothing.
//   node scripts/cross-compile.mjs [PLATFORM...]
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { nodeGypEnvironment } from "./lib/node-gyp.mjs";
import { packageFolder, projectRoot } from "./lib/paths.mjs";
import { PLATFORMS, platformNamed } from "./lib/platforms.mjs";
import { librariesFolder, stageLibraries } from "./lib/stage-libraries.mjs";

stageLibraries();
const staged = (path) => join(librariesFolder, "staged", path);
const { variables } = JSON.parse(readFileSync(staged("sources.gypi"), "utf8"));
const ours = readFileSync(join(projectRoot, "binding.gyp"), "utf8").match(/(?<=")native\/[^"]+\.cc?(?=")/g);
const sources = [
  ...ours.map((path) => join(projectRoot, path)),
  ...[...variables.c_sources, ...variables.re2_sources].map((path) => join(librariesFolder, path)),
];
const includes = [
  ...["", "tree-sitter/include", "tree-sitter/src", "typescript/typescript/src", "re2/re2", "re2/abseil-cpp"].map(
    staged,
  ),
  ...[librariesFolder, join(projectRoot, "native"), packageFolder("node-addon-api")],
  join(nodeGypEnvironment().npm_package_config_node_gyp_nodedir, "include/node"),
];
const defines = [
  "NDEBUG",
  "NOMINMAX",
  "NAPI_VERSION=8",
  "NAPI_CPP_EXCEPTIONS",
  "TREE_SITTER_REUSE_ALLOCATOR",
  "_DEFAULT_SOURCE",
];

/** Abseil's, which compile only with the platform's own compiler and SDK. */
const NEEDING_SDK = { darwin: "time_zone_lookup.cc", win32: "time_zone_info.cc" };

async function compileFor(name, scratch) {
  const leftOut = NEEDING_SDK[platformNamed(name).os];
  const waiting = sources.filter((source) => basename(source) !== leftOut);
  const count = waiting.length;
  const work = async (_, worker) => {
    for (let source; (source = waiting.pop());) {
      const language = source.endsWith(".c") ? ["cc", "-std=c11"] : ["c++", "-std=c++20"];
      const flags = [...includes.map((folder) => `-I${folder}`), ...defines.map((define) => `-D${define}`)];
      const plain = ["-O0", "-g0", "-w", "-fno-sanitize=all", "-target", platformNamed(name).zig];
      const args = [...language, ...plain, ...flags, "-c", source, "-o", join(scratch, `${worker}.o`)];
      await promisify(execFile)("zig", args, { env: { ...process.env, ZIG_LOCAL_CACHE_DIR: scratch } }).catch(
        (error) => {
          console.error(`${name}: ${source}\n${error.stderr || error.message}`);
          failures++;
        },
      );
    }
  };
  let failures = 0;
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  console.log(`${name}: ${count - failures} of ${count} sources compile${leftOut ? `; ${leftOut} needs the SDK` : ""}`);
  if (failures > 0) process.exitCode = 1;
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PLATFORMS)) {
  const scratch = mkdtempSync(join(tmpdir(), "canopy-cross-"));
  await compileFor(name, scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
}
