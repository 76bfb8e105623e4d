import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundle } from "../../scripts/lib/bundle.mjs";
import { projectRoot } from "../../scripts/lib/paths.mjs";

// Workers and the command run from dist/, which must match the sources under test.
export default async () => {
  await bundle(join(projectRoot, "dist"));
  // Tests leave the user's own cache alone.
  const cache = (process.env.CANOPY_CACHE_DIR = mkdtempSync(join(tmpdir(), "canopy-cache-")));
  process.on("exit", () => rmSync(cache, { recursive: true, force: true }));
};
