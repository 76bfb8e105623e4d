import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/package-root.ts";

test("the package root holds the manifest", () => {
  expect(JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")).name).toBe("pi-canopy");
});
