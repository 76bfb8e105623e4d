import { countTokens as countOlder } from "gpt-tokenizer/encoding/cl100k_base";
import { countTokens as countNewer } from "gpt-tokenizer/encoding/o200k_base";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { fitToBudget, largestFitting, linesLayout } from "../../src/tools/framework/layout.ts";
import { listLayout, pageOf } from "../../src/tools/framework/list.ts";
import { estimateTokens } from "../../src/tools/framework/tokens.ts";

const rows = Array.from({ length: 400 }, (_, i) => `src/module_${i}.py:${i * 7}: result = frobnicate(item, ${i})`);
const offer = () => "Everything is in a file.";

function show(args, maxTokens, notes = []) {
  const view = { args, spell: (name, value) => `${name}=${value}` };
  const layout = listLayout(pageOf(rows, args), view, (some) => some.join("\n"));
  return fitToBudget(layout, notes, maxTokens, offer);
}

test("following the offsets shows every row once, each time within the budget", async () => {
  const seen = [];
  for (let offset = 0; !Number.isNaN(offset);) {
    const text = await show({ offset }, 500);
    expect(countNewer(text)).toBeLessThanOrEqual(500);
    expect(text).toContain("of 400");
    seen.push(...text.split("\n").filter((line) => line.startsWith("src/")));
    offset = Number(/continue with offset=(\d+)/.exec(text)?.[1]);
  }
  expect(seen).toEqual(rows);
});

test("a page that fits still gives the total", async () => {
  expect(await show({ limit: 1, offset: 2 }, 500)).toBe(`${rows[2]}\nShowing 3-3 of 400; continue with offset=3.`);
  expect(await show({ offset: 999 }, 500)).toBe("Showing none of 400.");
});

test("neither long notes nor one long line break the budget", async () => {
  const withNotes = await show({}, 200, rows);
  expect(estimateTokens(withNotes)).toBeLessThanOrEqual(200);
  expect(withNotes).toMatch(/Notes left out: 39\d/);
  const text = await fitToBudget(linesLayout("x".repeat(1e6)), [], 100, offer);
  expect(text).toBe("Showing 0 of 1 lines. Everything is in a file.");
});

test("largestFitting finds every boundary", () => {
  for (let most = 0; most < 20; most++) {
    for (let limit = 0; limit < 22; limit++)
      expect(largestFitting(most, (n) => n <= limit)).toBe(Math.min(most, limit));
  }
});

describe("the estimate is between a real tokenizer's count and twice that, for", () => {
  const read = (path) => readFileSync(join(packageRoot, path), "utf8").slice(0, 12_000);
  const paths = readdirSync(join(packageRoot, "node_modules/re2/vendor"), { recursive: true }).slice(0, 300);
  const edges = paths.map((file, i) => ({ from: `${file}:init`, to: `${paths[i >> 1]}:Arg.parse`, lines: [i] }));
  test.each([
    ["TypeScript", read("src/workspace/walker.ts")],
    ["C", read("node_modules/tree-sitter/vendor/tree-sitter/lib/src/stack.c")],
    ["paths", paths.join("\n")],
    ["a graph", JSON.stringify(edges)],
    ["hashes", read("package-lock.json")],
    ["Chinese", "解析源文件并提取其中的函数、类和导入关系。\n".repeat(50)],
  ])("%s", (_, text) => {
    const real = Math.max(countOlder(text), countNewer(text));
    expect(estimateTokens(text) / real).toBeGreaterThanOrEqual(1);
    expect(estimateTokens(text) / real).toBeLessThan(2);
  });
});
