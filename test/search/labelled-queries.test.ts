import { expect, test } from "@jest/globals";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { termsOf } from "../../src/search/terms.ts";

test("no query of the bench shares a word, even by its stem, with the name or path of its target", () => {
  const folder = join(packageRoot, "bench/search/sets");
  const queries = readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).queries);
  const overlaps = queries.flatMap(({ query, relevant, symbol }) => {
    const target = new Set(termsOf([symbol, ...relevant].join(" ")));
    return termsOf(query).flatMap((term) => (target.has(term) ? `${term}: ${query}` : []));
  });
  expect(queries).toHaveLength(60);
  expect(overlaps).toEqual([]);
});
