// What the fuzzer has found, as inputs of its targets. Some fail only under `npm run sanitize`.
import { TARGETS } from "../fuzz/targets.ts";

const FINDINGS = [
  ["a query that ends within a string", "predicates", '((identifier) @name (#eq? @name "a'],
  ["a repetition of what may be empty", "predicates", "(call (_)?+?)"],
  ["the same through a group and a choice", "predicates", '(call ([(_)* "("] @a (#eq? @a ""))+?)'],
  ["a query nested 10,000 deep", "predicates", "[".repeat(10_000)],
  ["a zeroed header after the magic", "cache", "\x01\x04\x00\x0c"],
];

test.each(FINDINGS)("%s", async (_, target, input) => {
  await expect((async () => TARGETS[target].run(Buffer.from(input, "latin1")))()).resolves.toBeUndefined();
});
