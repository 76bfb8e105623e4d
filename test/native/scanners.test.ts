// A scanner saves its state, such as the open strings or blocks, in a buffer of 1,024 bytes. Each input outgrows that.
// An overflow is sure to show only under `npm run sanitize`.
import { languageNamed } from "../../src/languages/catalog.ts";
import { factsPlanner } from "../../src/languages/queries.ts";
import { extractText } from "../../src/native/extract.ts";

const DEPTH = 1100;
const nested = (open, close = "") => open.repeat(DEPTH) + close.repeat(DEPTH);
const indented = (line) => Array.from({ length: 520 }, (_, depth) => `${" ".repeat(depth)}${line}\n`).join("");
const NAME = "A".repeat(1500);
const TAGS = [nested("<div>"), nested("<my-row>"), `<${NAME}></${NAME}>`];

const INPUTS = {
  bash: [`cat <<${NAME}\na\n${NAME}\n`, nested("cat <<A\n$(", "\n)\nA\n")],
  cpp: [`auto a = R"${NAME}(a)${NAME}";`],
  csharp: [`var a = ${nested('$"{a+', '}"')};`],
  hcl: [`a = ${nested('"${', '}"')}`, `a = <<${NAME}\nb\n${NAME}\n`],
  html: TAGS,
  markdown: [nested("> "), nested("- ")],
  php: [`<?php $a = <<<${NAME}\nb\n${NAME};`],
  python: [`${indented("if a:")}${" ".repeat(520)}"a"`, `a = ${nested('f"{', '}"')}`],
  ruby: [`a <<${NAME}\nb\n${NAME}\n`, nested('"#{', '}"'), `a ${nested("<<A, ")}b`],
  scala: [indented("def a =")],
  svelte: TAGS,
  vue: TAGS,
  yaml: [indented("a:"), nested("- ")],
};

test.each(Object.entries(INPUTS))("%s survives deep and long states", (name, inputs) => {
  const language = languageNamed(name);
  const plan = factsPlanner.planFor(language, language.extensions[0]);
  for (const input of inputs) expect(extractText(plan, input).status).toMatch(/^(?:parsed|tooDeep|tooSlow)$/);
});
