import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

export const packageFolder = (name) => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
