// Builds the addon into prebuilds/, which the tarball carries and node-gyp-build loads.
//   node scripts/prebuild.mjs [PLATFORM]     with a platform, as a release does: Linux is then built by zig
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { nodeGypEnvironment } from "./lib/node-gyp.mjs";
import { packageFolder, projectRoot } from "./lib/paths.mjs";
import { platformNamed } from "./lib/platforms.mjs";

// zig links against an old glibc or musl on any Linux, and brings its own C++ runtime.
const { libc, zig } = process.argv[2] ? platformNamed(process.argv[2]) : {};
const toolchain = libc && { CC: `zig cc -target ${zig}`, CXX: `zig c++ -target ${zig}`, AR: "zig ar" };
const env = { ...nodeGypEnvironment(), ...toolchain, npm_config_loglevel: "error" };
// Standard output stays free for the tarball's name, which `npm pack` prints there.
const options = { cwd: projectRoot, env, stdio: ["ignore", process.stderr, "inherit"] };

execFileSync(process.execPath, ["scripts/build-native.mjs", "--libraries"], options);
const prebuildify = [join(packageFolder("prebuildify"), "bin.js"), "--napi", "--strip", "--target", process.version];
execFileSync(process.execPath, [...prebuildify, ...(libc ? ["--tag-libc", "--libc", libc] : [])], options);
