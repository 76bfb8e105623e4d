import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

/** Not by resolving its package.json, which a package need not export. */
export const packageFolder = (name) =>
  realpathSync(
    createRequire(import.meta.url)
      .resolve.paths(name)
      .map((folder) => join(folder, name))
      .find((folder) => existsSync(folder)),
  );
