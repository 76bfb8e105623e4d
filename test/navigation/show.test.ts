import { existsSync } from "node:fs";
import { cacheFolderOf } from "../../src/index/cache-folder.ts";
import { project } from "./support.ts";

const SHOP = `
  //- shop.ts
  export interface Priced { price(): number }
  /** A thing to sell. */
  export class Item implements Priced {
    cost = 1;
    price() { return this.cost; }
  }
  export class Gift extends Item {}
  /** Adds up the prices. */
  export function total(items: Item[]) {
    return round(items[0].price());
  }
  const round = (n: number) => n;
  export const bill = () => total([]);
  //- shop.test.ts
  import { bill } from "./shop";
  test("bills", () => bill());
  //- geo.py
  @cache
  def area(): ...
  def round(): ...
`;

test("E11: a symbol is shown with its decorators and its export, once for each definition", async () => {
  const { plain, failed } = await project(SHOP).show(["area", "aera", "round", "bill"]);
  expect(failed).toBe(true);
  expect(plain.split("\n\n")).toEqual([
    "geo.py:1-2 function area\n1|@cache\n2|def area(): ...",
    '"aera" not found. Did you mean area?',
    "geo.py:3-3 function round\n3|def round(): ...",
    "shop.ts:12-12 function round\n12|const round = (n: number) => n;",
    "shop.ts:13-13 function bill\n13|export const bill = () => total([]);",
  ]);
});

test("files and ranges need no index, and a lone line means the symbol around it", async () => {
  const { root, show } = project({
    "a.py": "def f():\n    return 1\n",
    "notes.txt": "a\nb\nc\n",
    "e.txt": "",
    "x.bin": "\0\0",
  });
  expect((await show(["notes.txt:2-9", "notes.txt#L1-L1", "e.txt", "a.py"])).plain.split("\n\n")).toEqual([
    "notes.txt:2-3\n2|b\n3|c",
    "notes.txt:1-1\n1|a",
    "e.txt is empty",
    "a.py:1-2\n1|def f():\n2|    return 1",
  ]);
  expect(existsSync(cacheFolderOf(root))).toBe(false);
  expect((await show("a.py:2")).answer.results).toMatchObject([{ name: "f", startLine: 1, endLine: 2 }]);
  expect(
    (await show(["notes.txt:7-9", "notes.txt:3-1", "x.bin", "./", "note.txt:1-2"])).answer.errors.map(
      ({ error }) => error,
    ),
  ).toEqual([
    "notes.txt has only 3 lines.",
    expect.stringContaining("is no range"),
    "x.bin is a binary file.",
    expect.stringContaining("is a folder"),
    '"note.txt" not found. Did you mean notes.txt?',
  ]);
});

test("a function's context: doc, types, callers, callees and tests", async () => {
  expect((await project(SHOP).show("total", { context: true })).plain.split("\n").slice(4)).toEqual([
    "doc: Adds up the prices.",
    "types:",
    " 3 export class Item implements Priced",
    "callers:",
    "shop.ts",
    " bill 13|export const bill = () => total([]);",
    "callees: round :12, Item.price :5",
    "tests: shop.test.ts:2",
  ]);
});

test("a type's context: members, supertypes and subtypes; a long one is summed up by them", async () => {
  const { plain } = await project(SHOP).show("Item", { context: true });
  expect(plain).toContain(
    "6|}\ndoc: A thing to sell.\nmembers:\n 4 cost = 1\n 5 price()\nsupertypes: Priced :1\nsubtypes: Gift :7",
  );
  const long = project({ "a.py": `class Long(dict):\n    def one(self):\n${"        pass\n".repeat(50)}` });
  expect((await long.show("Long", { context: true })).plain).toBe(
    "a.py:1-52 class Long\n1|class Long(dict):\n… the rest is a.py:2-52\nmembers:\n 2 def one(self)\nsupertypes: dict\nsubtypes: none found",
  );
});

test("files as they are saved give the same answers as clean ones", async () => {
  const source = "# é\ndef größe():\n    return 'é'\ngröße()\n";
  const savings = [`\uFEFF${source.replaceAll("\n", "\r\n")}`, Buffer.from(`\uFEFF${source}`, "utf16le")];
  const ask = async (content) => {
    const { show, refs } = project({ "ä b.py": content });
    return [(await show("größe")).plain, (await refs("callers", "ä b.py:größe")).plain];
  };
  const clean = await ask(source);
  expect(clean[1]).toContain("4|größe()");
  for (const saved of savings) expect(await ask(saved)).toEqual(clean);
  const legacy = project({ "a.py": Buffer.from("def f(): return 'é'\n", "latin1") });
  expect((await legacy.show("f")).plain).toContain("return 'é'");
});
