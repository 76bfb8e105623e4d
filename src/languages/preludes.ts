// The source files under queries/ that stand in for standard libraries.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { extractText } from "../native/extract.ts";
import { SourceFile } from "../native/facts/index.ts";
import { languageOfPath } from "./catalog.ts";
import { factsPlanner, queriesFolder } from "./queries.ts";

export function readPrelude(path: string): SourceFile {
  // The last extension keeps tools from taking it for this project's own source.
  const name = path.replace(/\.txt$/, "");
  const plan = factsPlanner.planFor(languageOfPath(name)!, name);
  return new SourceFile(`<${path}>`, extractText(plan, readFileSync(join(queriesFolder, path))), true);
}
