import { project } from "./support.ts";

const SHOP = `
  //- src/store.ts
  export interface Store { save(): void }
  export class Disk implements Store { save() { encode(); } }
  export class Fast extends Disk { save() {} }
  export function encode() { JSON.stringify(1); }
  //- src/app.ts
  import type { Store } from "./store";
  import "./style.css";
  import chunk from "lodash/chunk";
  import "./gone";
  export function persist(store: Store) { store.save(); }
  export function main(thing) { persist(thing); thing.vanish(); }
  export function blind(thing) { thing.save(); }
  //- src/style.css
  a {}
  //- src/cli.ts
  import { main } from "./app";
  main(1);
  //- test/app.test.ts
  import { persist } from "../src/app";
  it("saves", () => persist(null));
`;

test("callees name their definitions, and count what they leave out", async () => {
  const { refs, rows } = project(SHOP);
  expect((await refs("callees", "main", { depth: 2 })).plain).toBe(
    [
      "main (function src/app.ts:6): 2 calls",
      "src/app.ts",
      " → persist (:5) 6|export function main(thing) { persist(thing); thing.vanish(); }",
      "depth 2:",
      "src/app.ts",
      " persist → Store.save (src/store.ts:1) 5|export function persist(store: Store) { store.save(); }",
      'Not listed: 1 unresolved (option "external").',
    ].join("\n"),
  );
  expect(await rows("callees", "encode", { external: true })).toEqual(["src/store.ts:4 JSON.stringify"]);
  expect(await rows("callees", "blind")).toEqual(["Store", "Disk", "Fast"].map((type) => `?src/app.ts:7 ${type}.save`));
  expect(await rows("callees", "Disk")).toEqual(["src/store.ts:2 encode"]);
});

test("a path goes through overrides, and prefers proof to shortness", async () => {
  const { refs, rows } = project(SHOP);
  expect(await rows("path", ["src/cli.ts", "encode"])).toEqual([
    "src/cli.ts:2 main",
    "src/app.ts:6 persist",
    "src/app.ts:5 Disk.save",
    "src/store.ts:2 encode",
  ]);
  expect(await rows("path", ["blind", "encode"])).toEqual(["?src/app.ts:7 Disk.save", "src/store.ts:2 encode"]);
  expect((await refs("path", ["encode", "main"])).text).toContain("no call path found");
  expect(await rows("path", ["main", "encode"], { depth: 2 })).toEqual([]);
  await expect(refs("path", "main")).rejects.toThrow("two targets");
});

test("impact splits production from tests, and names the tests to run", async () => {
  const { refs, rows } = project(SHOP);
  const { plain, answer } = await refs("impact", "encode");
  expect(plain).toMatch(
    /^encode \(function src\/store.ts:4\): affects 4 in production, 1 in tests, 1 possible\nTests to run: test\/app.test.ts\n/,
  );
  expect(answer.results.map(({ name, file, depth }) => `${depth} ${name ?? file}`)).toEqual([
    ...["1 Disk.save", "2 persist", "3 main", "4 src/cli.ts"],
    ...["3 test/app.test.ts", "2 blind"],
  ]);
  expect((await refs("impact", "encode", { noTests: true })).text).not.toContain("app.test");
  expect((await refs("impact", "encode", { depth: 1 })).text).toContain("Stopped at depth 1");
  expect(await rows("impact", "src/style.css")).toEqual(["src/app.ts:2"]);
});

test("importers and dependencies of files, folders and packages", async () => {
  const { refs, rows } = project(SHOP);
  expect(await rows("importers", "store.ts")).toEqual(["src/app.ts:1"]);
  expect(await rows("importers", "src/store", { depth: 2 })).toEqual([
    "src/app.ts:1",
    "src/cli.ts:1",
    "test/app.test.ts:1",
  ]);
  expect(await rows("importers", "src")).toEqual(["test/app.test.ts:1"]);
  expect(await rows("importers", "lodash")).toEqual(["src/app.ts:3"]);
  expect(await rows("dependencies", "src/app.ts")).toEqual(["src/app.ts:1 src/store.ts", "src/app.ts:2 src/style.css"]);
  expect((await rows("dependencies", "src", { external: true })).sort()).toEqual([
    "?src/app.ts:4 ./gone",
    "src/app.ts:3 lodash/chunk",
  ]);
  expect((await refs("dependencies", "lodash")).text).toContain("outside the project");
});

test("an import that found no file is a possible importer of one with its name", async () => {
  const { rows } = project({
    "a/util.h": "",
    "b/util.h": "",
    "c/main.c": '#include "util.h"\n',
    "tax.ts": "",
    "app.ts": 'import "@/tax";\nimport "tax";',
  });
  expect(await rows("importers", ["a/util.h", "tax.ts"])).toEqual(["?c/main.c:1", "?app.ts:1"]);
});

test("packages by the names that Go, Python and Java give them", async () => {
  const { rows } = project(`
    //- go.mod
    module example.com/shop
    //- cart/a.go
    package cart
    //- cart/item/b.go
    package item
    import "example.com/shop/cart"
    //- pk/__init__.py
    //- pk/json.py
    import json
    //- use.py
    from pk import json
    //- java/com/shop/Door.java
    package com.shop;
    public class Door {}
    //- java/com/app/Main.java
    package com.app;
    import com.shop.Door;
  `);
  for (const name of ["cart", "example.com/shop/cart"])
    expect(await rows("importers", name)).toEqual(["cart/item/b.go:2"]);
  expect(await rows("importers", "pk.json")).toEqual(["use.py:1"]);
  expect(await rows("importers", "json")).toEqual(["pk/json.py:1"]);
  for (const name of ["com.shop", "Door"]) expect(await rows("importers", name)).toEqual(["java/com/app/Main.java:2"]);
});

test("implementations of types and of members", async () => {
  const { rows } = project(`${SHOP}//- lib.rs
  pub trait Show { fn show(&self); }
  pub struct Gear;
  impl Show for Gear { fn show(&self) {} }
  #[test]
  fn shows() { Gear.show(); }
  //- shape.go
  package shape
  type Shape interface{ Area() int }
  type Square struct{}
  func (Square) Area() int { return 1 }
  `);
  expect(await rows("implementations", "Store")).toEqual(["src/store.ts:2 Disk", "src/store.ts:3 Fast"]);
  expect(await rows("implementations", "Store", { depth: 1 })).toEqual(["src/store.ts:2 Disk"]);
  expect(await rows("implementations", "Disk.save")).toEqual(["src/store.ts:3 Fast.save"]);
  expect(await rows("implementations", ["Show", "Shape.Area"])).toEqual(["lib.rs:3 Gear", "shape.go:4 Square.Area"]);
  expect(await rows("callers", "Gear::show", { noTests: true })).toEqual([]);
});

test("every relation is also a graph, within a node limit", async () => {
  const { refs } = project(SHOP);
  const graph = async (relation, targets, options = {}) =>
    JSON.parse((await refs(relation, targets, { format: "graph", ...options })).text);
  const edges = async (...args) =>
    (await graph(...args)).edges.map(({ from, type, to }) => `${from} ${type} ${to}`.replaceAll("src/", ""));
  expect(await edges("callers", "encode")).toEqual(["store.ts:Disk.save calls store.ts:encode"]);
  expect(await edges("callees", "main")).toEqual(["app.ts:main calls app.ts:persist"]);
  expect(await edges("path", ["main", "persist"])).toEqual(["app.ts:main calls app.ts:persist"]);
  expect(await edges("importers", "store.ts")).toEqual(["app.ts imports store.ts"]);
  expect(await edges("dependencies", "cli.ts")).toEqual(["cli.ts imports app.ts"]);
  expect(await edges("implementations", "Store")).toEqual([
    "store.ts:Disk implements store.ts:Store",
    "store.ts:Fast inherits store.ts:Disk",
  ]);
  expect(await edges("references", "Store")).toContain("app.ts:persist references store.ts:Store");

  const cut = await graph("impact", "encode", { maxNodes: 2 });
  expect(cut.nodes.map(({ name }) => name)).toEqual(["encode", "Disk.save"]);
  expect(cut.notes.join()).toContain("2 nearest of 7");
  expect((await refs("callers", ["encode", "nothing"], { format: "mermaid" })).text).toMatch(
    /^flowchart LR\n[^]*n1 --> n0\n%% "nothing" not found/,
  );
  expect((await refs("callers", "encode", { format: "dot" })).text).toContain("n1 -> n0;");
});
