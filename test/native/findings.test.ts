// What the fuzzer has found, as inputs of its targets. Some fail only under `npm run sanitize`.
import { TARGETS } from "../fuzz/targets.ts";

const FINDINGS = [
  ["a query that ends within a string", "predicates", '((identifier) @name (#eq? @name "a'],
  ["a repetition of what may be empty", "predicates", "(call (_)?+?)"],
  ["the same through a group and a choice", "predicates", '(call ([(_)* "("] @a (#eq? @a ""))+?)'],
  ["a predicate as a field's value", "predicates", "(assignment left: (#_))"],
  ["a predicate as a choice, or alone in a group", "predicates", "(call [(#a)] @b ((#a))?)"],
  ["a query nested 10,000 deep", "predicates", "[".repeat(10_000)],
  ["a JSDoc type that is never closed", "extraction", ".js\0/** @typedef {Home\n */\nfunction f(a) { a.b(); }"],
  ["an operator read as a variable", "extraction", ".cc\0struct F { void operator();(); };\nvoid go() { F f; f(); }"],
  ["a parameter with no function", "extraction", ".lua\0function m(const const{}"],
  [
    "an enum's constant with no enum",
    "extraction",
    '.java\0enum Coin {\n  SMALL(1);\n  static void run() {\n    SMALL.worth();\n    Coin.valueOf("SMALL.worth();\n  }\n}\n',
  ],
  ["a constructor with no class", "extraction", ".kt\0class P{Pet{fun d()}n(e C Pet()"],
  ["a case with no enum", "extraction", ".scala\0enum:\ncase Red\n(p e Red\ne"],
  ["a zeroed header after the magic", "cache", "\x01\x04\x00\x0c"],
];

test.each(FINDINGS)("%s", async (_, target, input) => {
  await expect((async () => TARGETS[target].run(Buffer.from(input, "latin1")))()).resolves.toBeUndefined();
});
