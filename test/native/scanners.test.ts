// A scanner saves its state, such as the open brackets or heredocs, in a buffer of 1,024 bytes. Each input outgrows that.
import { LANGUAGES } from "../../src/languages/catalog.ts";
import { factsPlanner } from "../../src/languages/queries.ts";
import { extractText } from "../../src/native/extract.ts";

// prettier-ignore
const OPENERS = [
  '"${', '"#{', 'f"{', '$"{', '"\\(', 's"${', "`${", "<<A ", "<<<A\n{$a[", "<<A\n${", "> ", "- ", "? ", "[", "{", "<a>",
  "<long-name>", "{#if a}", "/*", "#if A\n",
];
const repeated = (opener) =>
  `<?php a = ${opener.repeat(600)}\n${opener.repeat(600)}`.slice(opener.includes("<<<") ? 0 : 6);
const indented = (line) => Array.from({ length: 600 }, (_, depth) => " ".repeat(depth) + line).join("\n");
const name = "A".repeat(1500);
const INPUTS = [
  ...OPENERS.map(repeated),
  ...["if a:", "a:", "def a ="].map(indented),
  ...[`a <<${name}\nb\n${name}\n`, `<?php <<<${name}\nb\n${name};`, `R"${name}(a)${name}"`, `<${name}>`, `$${name}$ a`],
  ...["#", "=", '"', "`", "$"].map((mark) => `a = r[${mark.repeat(1500)}["a"`),
];

test.each(LANGUAGES.map((language) => [language.name, language]))("%s survives deep and long states", (_, language) => {
  const plan = factsPlanner.planFor(language, language.extensions[0]);
  expect(INPUTS.filter((input) => extractText(plan, input).status === "failed")).toEqual([]);
});
