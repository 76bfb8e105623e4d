import { readdirSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGES } from "../../src/languages/catalog.ts";
import { factsPlanner, queriesFolder, queryFor } from "../../src/languages/queries.ts";
import { addon } from "../../src/native/addon.ts";
import { extractText } from "../../src/native/extract.ts";
import { SourceFile } from "../../src/native/facts/index.ts";
import { EXPRESSION_KINDS, Flag, SYMBOL_KINDS } from "../../src/native/vocabulary.ts";
import { groupsOf } from "../../src/search/groups.ts";
import { seededRandom } from "../support/random.ts";
import { SAMPLES } from "./samples.ts";

const planOf = (grammar, facts, ...queries) => addon().createPlan({ language: grammar, grammar, facts, queries });
const grammarsOf = (language) => [language.grammar ?? language.name, ...Object.values(language.grammars ?? {})];
const dialects = LANGUAGES.flatMap((language) => grammarsOf(language).map((grammar) => [grammar, language]));

test("the addon and TypeScript have one vocabulary", () => {
  const flags = Object.keys(Flag);
  expect(addon().vocabulary()).toEqual({ symbolKinds: SYMBOL_KINDS, expressionKinds: EXPRESSION_KINDS, flags });
  expect(Object.values(Flag)).toEqual(flags.map((_, index) => Flag.exported << index));
});

test.each(dialects)(
  "every query of %s compiles",
  (grammar, language) => {
    const groups = groupsOf(language).filter((group) => !language.guests || queryFor(language, grammar, group));
    const queries = groups.map((group) => queryFor(language, grammar, group));
    const failure = addon().planFailure(planOf(grammar, queryFor(language, grammar, "facts") ?? "", ...queries));
    expect(failure && { group: groups[failure.query] ?? "facts", ...failure }).toBeUndefined();
    expect(queries.filter((query) => !query.includes("@"))).toEqual([]);
    // A dialect only overrides: a group of its own would never be listed.
    const folder = grammar === language.grammar ? language.name : grammar;
    for (const file of readdirSync(join(queriesFolder, folder)).filter((name) => name.endsWith(".scm"))) {
      expect(readdirSync(join(queriesFolder, language.name))).toContain(file);
    }
  },
  60_000,
);

describe("predicates", () => {
  const source = "ab = ab\ncd = x\nüe = y\n";
  const pattern = (predicate, captures = "@name") =>
    `(assignment left: (_) ${captures} right: (_) @_right ${predicate})`;

  test.each([
    ['(#eq? @name "ab")', ["ab"]],
    ['(#not-eq? @name "ab")', ["cd", "üe"]],
    ["(#eq? @name @_right)", ["ab"]],
    ["(#not-eq? @name @_right)", ["cd", "üe"]],
    ['(#match? @name "^.e$")', ["üe"]],
    ['(#not-match? @name "^[ac]")', ["üe"]],
    ['(#any-of? @name "cd" "üe" "a")', ["cd", "üe"]],
    ['(#not-any-of? @name "cd" "üe")', ["ab"]],
    ['(#match? @name "[bd]") (#not-eq? @_right "x")', ["ab"]],
  ])("%s, in a query and in facts", (predicate, names) => {
    const plan = planOf("python", pattern(predicate, "@name @definition.variable"), pattern(predicate));
    const slab = extractText(plan, source);
    expect(slab.captures().map(({ text }) => text)).toEqual(names);
    expect(new SourceFile("a.py", slab).top.definitions.map(({ name }) => name)).toEqual(names);
  });

  test.each([
    ['(#eq? @item "a")', 0],
    ['(#any-eq? @item "a")', 2],
    ['(#any-not-match? @item "[ab]")', 0],
  ])("%s on a repeated capture", (predicate, count) => {
    const plan = planOf("python", "", `(list (identifier) @item (identifier) @item ${predicate})`);
    expect(extractText(plan, "[a, b]").captures()).toHaveLength(count);
  });

  test.each([
    ['(#like? @name "a")', "#like? is not a known predicate"],
    ['(#match? @name "(")', "bad regular expression"],
    ["(#eq? @name)", "takes a capture and then"],
  ])("%s is an error", (predicate, detail) => {
    const query = pattern(predicate);
    const failure = addon().planFailure(planOf("python", "", query));
    expect(failure).toEqual({
      query: 0,
      kind: "predicate",
      offset: query.indexOf("#"),
      detail: expect.stringContaining(detail),
    });
  });
});

const samples = dialects.filter(([grammar]) => grammar in SAMPLES);

test.each(samples)(
  "the flat tree of %s has tree-sitter's positions and fields",
  (grammar) => {
    const source = SAMPLES[grammar];
    const all = extractText(planOf(grammar, "", "(_) @node"), source).captures();
    const types = [...new Set(all.map(({ nodeType }) => nodeType))];
    // A definition's range leaves out the space that its node ends with.
    const textOf = ({ start, end }) => Buffer.from(source).toString("utf8", start, end).trimEnd();
    const ranges = (items) => [...new Set(items.map((item) => `${item.start} ${textOf(item)}`))].sort();
    const inFacts = (facts) => ranges(new SourceFile("a", extractText(planOf(grammar, facts), source)).definitions);
    const choice = `[${types.map((type) => `(${type})`).join(" ")}]`;
    expect(inFacts(`${choice} @definition.object`)).toEqual(ranges(all));

    const fields = ["name", "body", "value", "type", "left"].filter((each) =>
      addon().grammarNames(grammar).fields.includes(each),
    );
    const byField = extractText(
      planOf(grammar, "", fields.map((field) => `(_ ${field}: (_) @${field})`).join("\n")),
      source,
    ).captures();
    expect(byField.length).toBeGreaterThan(2);
    for (const field of fields) {
      const facts = types.map((type) => `(${type} ${field}: (_) @definition.object)`).join("\n");
      expect([field, inFacts(facts)]).toEqual([field, ranges(byField.filter(({ name }) => name === field))]);
    }
  },
  60_000,
);

test.each(samples)("mangled %s gives facts within the text", (grammar, language) => {
  const { below, pick } = seededRandom(7);
  const plan = factsPlanner.planFor(language, language.extensions[0]);
  const junk = ["{", "}", "(", ")", '"', "'", "`", "/*", "#", "\\", "\r", "\0", "<<A\n", "🙂"].map((text) =>
    Buffer.from(text),
  );
  let bytes = Buffer.alloc(0);
  for (let round = 0; round < 200; round++) {
    if (round % 10 === 0) bytes = Buffer.from(SAMPLES[grammar]);
    const [at, from] = [below(bytes.length + 1), below(bytes.length + 1)];
    const insert = pick([pick(junk), bytes.subarray(from, from + below(40)), Buffer.from([below(256)])]);
    bytes = Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + below(12))]);
    const slab = extractText(plan, bytes);
    const outside = new SourceFile("a", slab).definitions.filter(
      ({ start, end }) => !(0 <= start && start <= end && end <= slab.textLength),
    );
    expect([round, slab.status, outside.length]).toEqual([round, "parsed", 0]);
  }
});
