import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "../../src/package-root.ts";
import { makeProject } from "./project.ts";

/** A copy of the package with only `parts` of it, and its dependencies. */
export function copyOfPackage(...parts: string[]) {
  const copy = makeProject();
  for (const part of ["package.json", ...parts]) cpSync(join(packageRoot, part), join(copy, part), { recursive: true });
  symlinkSync(join(packageRoot, "node_modules"), join(copy, "node_modules"), "junction");
  return copy;
}

/** The real hosts, bundled around the tools in test/hosts/sample-tools. */
export function packageWithSampleTools() {
  const copy = copyOfPackage("src");
  const bundler = pathToFileURL(join(packageRoot, "scripts/lib/bundle.mjs")).href;
  const script = "const [, bundler, ...paths] = process.argv; import(bundler).then(({ bundle }) => bundle(...paths))";
  const tools = join(packageRoot, "test/hosts/sample-tools/index.ts");
  execFileSync(process.execPath, ["-e", script, bundler, join(copy, "dist"), tools]);
  return copy;
}
