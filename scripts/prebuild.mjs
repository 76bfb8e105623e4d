// Builds this platform's addon into prebuilds/, which the tarball carries and node-gyp-build loads.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { nodeGypEnvironment } from "./lib/node-gyp.mjs";
import { packageFolder, projectRoot } from "./lib/paths.mjs";

// Standard output stays free for the tarball's name, which `npm pack` prints there.
const options = { cwd: projectRoot, stdio: ["ignore", process.stderr, "inherit"] };
const env = { ...nodeGypEnvironment(), npm_config_loglevel: "error" };

execFileSync(process.execPath, ["scripts/build-native.mjs", "--libraries"], options);
const prebuildify = join(packageFolder("prebuildify"), "bin.js");
execFileSync(process.execPath, [prebuildify, "--napi", "--strip", "--target", process.version], { ...options, env });
