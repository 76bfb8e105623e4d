import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../package-root.ts";
import type { ToolDescription } from "./tool.ts";

/** Every tool's description, as the bundler saved it. Reading these loads no tool, no engine and no typebox. */
export function readCatalogue(): ToolDescription[] {
  return JSON.parse(readFileSync(join(packageRoot, "dist/tools.json"), "utf8")) as ToolDescription[];
}

/** The schema that a model is shown. */
export function listedParameters({ parameters, unlistedParameters = [] }: ToolDescription) {
  const listed = Object.entries(parameters.properties).filter(([name]) => !unlistedParameters.includes(name));
  return { ...parameters, properties: Object.fromEntries(listed) };
}

export function needsNoIndex({ singleFile }: Pick<ToolDescription, "singleFile">, args: Record<string, unknown>) {
  return typeof singleFile === "object"
    ? Object.entries(singleFile).every(([key, value]) => args[key] === value)
    : singleFile;
}
