// Builds the addon from source into build/Release. With --libraries, only the static libraries that it links.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildGypProject } from "./lib/node-gyp.mjs";
import { projectRoot } from "./lib/paths.mjs";
import { librariesFolder, stageLibraries } from "./lib/stage-libraries.mjs";

stageLibraries();
buildGypProject(librariesFolder);
if (!process.argv.includes("--libraries")) {
  // gyp does not know that the addon depends on the libraries, so it is always linked again.
  for (const folder of ["", "obj.target"])
    rmSync(join(projectRoot, "build/Release", folder, "canopy.node"), { force: true });
  buildGypProject(projectRoot);
}
