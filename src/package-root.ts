import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds package.json, queries/ and the addon. This file runs from src/ or, bundled, from dist/. */
export const packageRoot = dirname(dirname(fileURLToPath(import.meta.url)));
