// Prints a file's facts, for whoever writes a facts.scm:  node scripts/show-facts.mjs FILE  (Node 22.18 or later)
import { readFileSync } from "node:fs";
import { languageOfPath } from "../src/languages/catalog.ts";
import { factsPlanner, queryFor } from "../src/languages/queries.ts";
import { addon } from "../src/native/addon.ts";
import { extractText } from "../src/native/extract.ts";
import { Flag, SourceFile } from "../src/native/facts/index.ts";

const path = process.argv[2];
const language = languageOfPath(path);
const plan = factsPlanner.planFor(language, path);
const failure = addon().planFailure(plan);
if (failure) {
  const query = Buffer.from(queryFor(language, language.name, "facts"));
  const around = query.subarray(Math.max(0, failure.offset - 60), failure.offset + 100);
  console.error(`facts.scm: ${failure.kind} error ${failure.detail}, near:\n${around}`);
  process.exit(1);
}

const flagsOf = (item) => Object.keys(Flag).filter((name) => item.is(Flag[name]));

function show(expression) {
  const { kind, name } = expression;
  const list = expression.arguments.map(show).join(", ");
  if (kind === "unknown") return "?";
  if (kind === "name") return name;
  if (kind === "member") return `${show(expression.operand)}.${name}`;
  if (kind === "call") return `${show(expression.operand)}(${list})`;
  if (kind === "definition") return `<${expression.definition.kind} ${expression.definition.name}>`;
  const operand = ["literal", "tuple", "import"].includes(kind) ? expression.detail : show(expression.operand);
  return `${kind}{${[name, operand !== "?" && operand, list].filter(Boolean).join("; ")}}`;
}

function showScope(scope, indent) {
  for (const each of scope.definitions) {
    const links = ["type", "value", "returns", "owner"].flatMap((key) =>
      each[key] ? `${key}=${show(each[key])}` : [],
    );
    const doc = each.rawDoc && `doc=${JSON.stringify(each.rawDoc.slice(0, 30))}`;
    const words = [each.kind, each.name, ...flagsOf(each).map((flag) => `+${flag}`), each.form, ...links];
    console.log(
      `${indent}${each.line}-${each.endLine}`,
      ...[...words, ...each.supertypes.map(show), doc].filter(Boolean),
    );
    if (each.body) showScope(each.body, `${indent}  `);
  }
  for (const block of blocks.filter((each) => each.parent === scope)) showScope(block, `${indent}| `);
}

const file = new SourceFile(path, extractText(plan, readFileSync(path)));
const blocks = [];
for (const definition of file.definitions) {
  for (let { scope } = definition; scope.parent; scope = scope.parent) {
    if (!scope.owner && !blocks.includes(scope)) blocks.push(scope);
  }
}
console.log(file.language, file.slab.status, "errors on lines:", file.slab.errorLines);
showScope(file.top, "");
for (const site of file.expressions(["call", "new", "import"])) console.log(`${site.line}: ${show(site)}`);
