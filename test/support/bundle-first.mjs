import { join } from "node:path";
import { bundle } from "../../scripts/lib/bundle.mjs";
import { projectRoot } from "../../scripts/lib/paths.mjs";

// Workers and the command run from dist/, which must match the sources under test.
export default () => bundle(join(projectRoot, "dist"));
