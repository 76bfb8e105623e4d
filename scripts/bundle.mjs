// Bundles the command and the workers into dist/.
import { join } from "node:path";
import { bundle } from "./lib/bundle.mjs";
import { projectRoot } from "./lib/paths.mjs";

await bundle(join(projectRoot, "dist"));
