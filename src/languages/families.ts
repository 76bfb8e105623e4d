// The rules and the prelude of each family of languages.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { extractText } from "../native/extract.ts";
import { SourceFile } from "../native/facts/index.ts";
import { cached } from "../resolve/memo.ts";
import type { Family } from "../resolve/resolver.ts";
import type { CreateRules } from "../resolve/rules.ts";
import * as c from "./c/index.ts";
import { familyOf, languageOfPath } from "./catalog.ts";
import * as ecmascript from "./ecmascript/index.ts";
import * as go from "./go/index.ts";
import * as java from "./java/index.ts";
import * as python from "./python/index.ts";
import { factsPlanner, queriesFolder } from "./queries.ts";
import * as ruby from "./ruby/index.ts";
import * as rust from "./rust/index.ts";

interface FamilyModule {
  createRules: CreateRules;
  /** A source file under queries/ that declares what the standard library's types hold and give. */
  prelude?: string;
}

const MODULES: Record<string, FamilyModule> = { c, ecmascript, go, java, python, ruby, rust };

function readPrelude(path: string): SourceFile {
  // The last extension keeps tools from taking it for this project's own source.
  const name = path.replace(/\.txt$/, "");
  const plan = factsPlanner.planFor(languageOfPath(name)!, name);
  return new SourceFile(`<${path}>`, extractText(plan, readFileSync(join(queriesFolder, path))), true);
}

export const familyNamed = cached((name: string): Family => {
  const { createRules, prelude } = MODULES[name]!;
  return {
    createRules,
    includes: (file) => familyOf(file.language) === name,
    includesPath: (path) => languageOfPath(path)?.family === name,
    prelude: prelude === undefined ? undefined : readPrelude(prelude),
  };
});
