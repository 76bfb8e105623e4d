import { existsSync } from "node:fs";
import { cycleIn, tangles } from "../../../src/analysis/overview/digraph.ts";
import { cacheFolderOf } from "../../../src/index/cache-folder.ts";
import { estimateTokens } from "../../../src/tools/framework/tokens.ts";
import { outlineText } from "../../../src/tools/map/outline-text.ts";
import { canopy, runTool } from "../../support/canopy.ts";
import { filesOf } from "../../support/fixture.ts";
import { makeProject, makeRepository } from "../../support/project.ts";
import { seededRandom } from "../../support/random.ts";

const shop = filesOf(`
  //- package.json
  { "name": "shop", "bin": { "shop": "dist/cli.js" } }
  //- src/cli.ts
  import { Cart } from "./core/cart.ts";
  import { show } from "./ui/show.ts";
  show(new Cart());
  //- src/core/cart.ts
  import { tax } from "./tax.ts";
  /** Holds items. More about it. */
  export class Cart {
    private items = [];
    /** Adds up. */
    total(): number {
      return tax(this);
    }
    clear() {}
  }
  function local() {}
  //- src/core/tax.ts
  import type { Cart } from "./cart.ts";
  export const tax = (cart: Cart) => 1;
  //- src/ui/show.ts
  import { Cart } from "../core/cart.ts";
  export function show(cart: Cart) {}
  //- test/show.test.ts
  import { show } from "../src/ui/show.ts";
  //- tools/sync.py
  def main(): ...
  if __name__ == "__main__":
      main()
`);
const root = makeRepository(shop);
const map = (args, cwd = root) => runTool("code_map", args, cwd);

test("the overview ranks by use in production code", async () => {
  expect((await map({})).text.split("\n")).toEqual([
    ".: 7 files (1 of tests). typescript 5 files, 19 lines; python 1 file, 3 lines.",
    "Folders (source files, lines):",
    " src/ 4, 18",
    "  core/ 2, 13",
    "  ui/ 1, 2",
    " test/ 1, 1",
    " tools/ 1, 3",
    "Entry points:",
    " src/cli.ts (package.json bin)",
    " tools/sync.py:2 (runs as a script)",
    "Central files (files that use it):",
    " src/core/cart.ts 3",
    " src/core/tax.ts 1",
    " src/ui/show.ts 1",
    "Central symbols:",
    " src/core/cart.ts:3 export class Cart",
    " src/core/tax.ts:2 tax = (cart: Cart) =>",
    " src/ui/show.ts:2 export function show(cart: Cart)",
    "Dependencies between folders (using files):",
    " src -> src/core 1, src/ui 1",
    " src/ui -> src/core 1",
    "Import cycles:",
    " src/core/cart.ts -> src/core/tax.ts -> src/core/cart.ts",
  ]);
});

test("files of one package rank without imports, and a chain of folders is one level", async () => {
  const folder = "src/main/java/shop";
  const project = makeProject({
    [`${folder}/Cart.java`]: "package shop; class Cart {}",
    [`${folder}/App.java`]: "package shop; class App { public static void main(String[] a) { new Cart(); } }",
  });
  expect((await map({ depth: 1 }, project)).answer.results[0]).toMatchObject({
    folders: [{ path: folder, files: 2 }],
    entryPoints: [{ file: `${folder}/App.java`, reason: "main function" }],
    centralSymbols: [{ name: "Cart", users: 1 }],
  });
});

test("a tight budget shortens every list of the overview", async () => {
  const files = Array.from({ length: 60 }, (_, n) => [
    `part${n}/a.py`,
    `from part${(n + 1) % 60}.a import f${(n + 1) % 60}\ndef f${n}(): ...\n`,
  ]);
  const { text } = await map({ maxTokens: 1000, limit: 60 }, makeProject(Object.fromEntries(files)));
  expect(estimateTokens(text)).toBeLessThanOrEqual(1000);
  expect(text).toMatch(/Folders[^]*more[^]*Central symbols[^]*Import cycles[^]*Lists are cut/);
});

test.each([
  [{ glob: "c*.ts" }, ["src/cli.ts", "src/core/cart.ts"]],
  [{ glob: "core/*", paths: ["src"] }, ["src/core/cart.ts", "src/core/tax.ts"]],
  [{ glob: "!*.ts" }, ["package.json", "tools/sync.py"]],
  [{ language: "PY" }, ["tools/sync.py"]],
  [{ paths: ["tools", "src"], depth: 0 }, ["tools/sync.py", "src/cli.ts"]],
])("files %j", async (args, files) => {
  expect((await map({ view: "files", ...args })).answer.results.map(({ file }) => file)).toEqual(files);
});

test("outlines come in order, past a failure, and build no index", async () => {
  const project = makeProject(shop);
  const { text, failed } = await map(
    { view: "outline", paths: ["tools/sync.py", "gone.ts", "src/core/cart.ts"] },
    project,
  );
  expect(text.split("\n")).toEqual([
    "tools/sync.py",
    " 1 def main()",
    "src/core/cart.ts",
    " 3-10 export class Cart",
    "  4 private items = []",
    "  6-8 total(): number",
    "  9 clear()",
    " 11 function local()",
    "Cannot open gone.ts: no such file or folder.",
  ]);
  expect(failed).toBe(true);
  expect(existsSync(cacheFolderOf(project))).toBe(false);
});

test.each([
  [["public"], ["Cart", "total", "clear"]],
  [["undocumented"], ["items", "clear", "local"]],
  [["public", "undocumented"], ["clear"]],
])("an outline of only %j", async (only, names) => {
  const { answer } = await map({ paths: ["src/core/cart.ts"], only });
  expect(answer.results.map(({ name }) => name)).toEqual(names);
});

test("a long outline is cut within the budget, as text or JSON, and says how to go on", async () => {
  const project = makeProject({
    "a.py": `class Big:\n${Array.from({ length: 400 }, (_, n) => `  def m${n}(self): ...\n`).join("")}`,
  });
  const ask = (args) => map({ view: "outline", paths: ["a.py"], maxTokens: 500, ...args }, project);
  const { text, answer } = await ask({});
  expect(estimateTokens(text)).toBeLessThanOrEqual(500);
  const offset = Number(/of 401; continue with offset=(\d+)/.exec(text)[1]);
  expect((await ask({ offset })).text).toContain(`Big.m${offset - 1}: def m${offset - 1}(self)`);
  expect(JSON.parse((await ask({ format: "json" })).text)).toMatchObject({
    total: 401,
    notes: [expect.stringContaining("offset=")],
  });
  expect(outlineText(answer.results, 100)).toBe("1-401 Big\n(400 more symbols not shown)");
});

test("the commands print flat rows, with paths that tell several folders apart", () => {
  const json = (...args) => JSON.parse(canopy([...args, "--json"], { cwd: root }).stdout);
  expect(json("outline", "src/core/cart.ts").results[2]).toMatchObject({
    file: "src/core/cart.ts",
    name: "total",
    kind: "method",
    line: 6,
    endLine: 8,
    doc: "Adds up.",
  });
  expect(json("files", "src/ui", "tools").results.map(({ file }) => file)).toEqual(["src/ui/show.ts", "tools/sync.py"]);
  expect(canopy(["outline"], { cwd: root }).status).toBe(2);
});

test("tangles are exactly the nodes that reach each other", () => {
  for (let seed = 0; seed < 60; seed++) {
    const { below, pick } = seededRandom(seed);
    const nodes = [..."abcdefgh"];
    const graph = new Map(nodes.map((node) => [node, Array.from({ length: below(3) }, () => pick(nodes))]));
    const reach = (from) => {
      const found = new Set([from]);
      for (const node of found) for (const to of graph.get(node)) found.add(to);
      return found;
    };
    const groups = nodes.map((a) => nodes.filter((b) => reach(a).has(b) && reach(b).has(a)).join(""));
    expect(
      tangles(graph)
        .map((group) => group.join(""))
        .sort(),
    ).toEqual([...new Set(groups)].filter((group) => group.length > 1).sort());
    for (const cycle of tangles(graph).map((group) => cycleIn(graph, group))) {
      expect(cycle.length).toBeGreaterThan(1);
      cycle.forEach((node, index) => expect(graph.get(node)).toContain(cycle[(index + 1) % cycle.length]));
    }
  }
});
