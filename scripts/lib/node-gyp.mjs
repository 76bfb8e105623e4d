import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageFolder } from "./paths.mjs";

/** The environment in which node-gyp uses Node's headers on this machine, and downloads them only if there are none. */
export function nodeGypEnvironment() {
  const besideNode = dirname(dirname(realpathSync(process.execPath)));
  const nodeDir = [besideNode, "/usr/local", "/usr"].find((folder) =>
    ["node_api.h", "common.gypi"].every((header) => existsSync(join(folder, "include/node", header))),
  );
  return {
    ...process.env,
    JOBS: process.env.JOBS ?? "max",
    ...(nodeDir && { npm_package_config_node_gyp_nodedir: nodeDir }),
  };
}

/** Builds the gyp project in `folder`; what is up to date is not compiled again. */
export function buildGypProject(folder) {
  const nodeGyp = join(packageFolder("node-gyp"), "bin/node-gyp.js");
  execFileSync(process.execPath, [nodeGyp, "configure", "build", "--loglevel=error"], {
    cwd: folder,
    env: nodeGypEnvironment(),
    // Standard output stays free for whatever runs after the build.
    stdio: ["ignore", process.stderr, "inherit"],
  });
}
