// Builds the addon from source into build/Release. With --libraries, only the static libraries that it links.
import { buildGypProject } from "./lib/node-gyp.mjs";
import { projectRoot } from "./lib/paths.mjs";
import { librariesFolder, stageLibraries } from "./lib/stage-libraries.mjs";

stageLibraries();
buildGypProject(librariesFolder);
if (!process.argv.includes("--libraries")) buildGypProject(projectRoot);
