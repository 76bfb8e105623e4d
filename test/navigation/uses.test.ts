import { git, writeFiles } from "../support/project.ts";
import { project } from "./support.ts";

test("R1, R7, I3: receivers, static calls and barrels", async () => {
  const { refs, rows } = project(`
    //- core.ts
    export class Horn { ring() {} static now() {} }
    export class Door { horn = new Horn(); ring() { this.horn.ring(); } }
    export function mix() {}
    //- index.ts
    export { mix as blend, Horn } from "./core.js";
    //- app.ts
    import { blend, Horn } from "./index";
    export function go() {
      blend(); blend();
      Horn.now();
    }
  `);
  expect(await rows("callers", "Horn.ring")).toEqual(["core.ts:2 Door.ring"]);
  expect(await rows("callers", "Door.ring")).toEqual([]);
  expect(await rows("callers", "Horn")).toEqual(["core.ts:2 Door"]);
  expect((await refs("callers", "mix")).plain).toBe(
    "mix (function core.ts:3): 1 call site\napp.ts\n go 3|  blend(); blend();",
  );
  expect(await rows("references", "mix")).toEqual(["app.ts:1", "app.ts:3 go", "index.ts:1"]);
});

test("R2, R3: outside receivers make no callers, and results of functions do", async () => {
  const { rows } = project(`
    //- go.mod
    module shop
    //- box.go
    package shop
    type Box struct{}
    func (b *Box) Value() {}
    func (b *Box) Open() {}
    func Make() *Box { return nil }
    //- use.go
    package shop
    import "context"
    func F(c context.Context) { c.Value(1); b := Make(); b.Open() }
  `);
  expect(await rows("callers", "Box.Value")).toEqual([]);
  expect(await rows("callers", "(*Box).Open")).toEqual(["use.go:3 F"]);
  expect(await rows("callers", "context.Context.Value", { external: true })).toEqual(["use.go:3 F"]);
});

const ZOO = `
  //- zoo.py
  class Cat:
      def feed(self): pass
  class Dog:
      def feed(self): pass
  def go(x): x.feed()
  def sure(): Dog().feed()
  def wash(): pass
  def day(wash): wash()
  def loadAll(): pass
  def key(row): pass
  def order(rows): return sorted(rows, key=key)
  //- load.js
  export const other = 1;
  //- load/x.py
  x = 1
`;

test("R4, R5: an ambiguous name is answered per definition, resolved rows first", async () => {
  const { refs, rows } = project(ZOO);
  expect((await refs("callers", "feed")).plain).toBe(
    [
      "Cat.feed (method zoo.py:2): 1 possible call site, none resolved",
      "possible:\nzoo.py\n ? go 5|def go(x): x.feed()\n",
      "Dog.feed (method zoo.py:4): 1 call site, 1 possible",
      "zoo.py\n sure 6|def sure(): Dog().feed()",
      "possible:\nzoo.py\n ? go 5|def go(x): x.feed()",
    ].join("\n"),
  );
  expect(await rows("callers", "zoo.py:feed@4", { resolvedOnly: true })).toEqual(["zoo.py:6 sure"]);
  expect(await rows("callers", "wash")).toEqual([]);
});

test("R6: an unknown name fails with suggestions, and the other targets are answered in order", async () => {
  const { plain, failed, answer } = await project(ZOO).refs("callers", ["wash", "load", "key", "zo.py"]);
  expect(failed).toBe(true);
  expect(answer.subjects.map(({ target }) => target)).toEqual(["wash", "load", "key", "zo.py"]);
  expect(plain.split("\n\n")).toEqual([
    "wash (function zoo.py:7): no callers found in the project",
    '"load" not found. Did you mean loadAll?',
    "key (function zoo.py:10): no callers found in the project\nIt has 1 other use: see its references.",
    '"zo.py" not found. Did you mean zoo.py?',
  ]);
});

test("R8: Ruby's prepended modules, super and bare new", async () => {
  const { rows } = project(`
    //- rec.rb
    module Log
      def store; super; end
    end
    class Rec
      prepend Log
      def initialize; end
      def self.make; new; end
      def store; end
      def commit; store; end
    end
  `);
  expect(await rows("callers", "Log#store")).toEqual(["rec.rb:9 Rec.commit"]);
  expect(await rows("callers", "Rec#store")).toEqual(["rec.rb:2 Log.store"]);
  expect(await rows("callers", "Rec#initialize")).toEqual(["rec.rb:7 Rec.make"]);
  expect(await rows("path", ["commit", "Rec#store"])).toEqual(["rec.rb:9 Log.store", "rec.rb:2 Rec.store"]);
});

test("references say their role, and can be limited to some", async () => {
  const { refs, rows } = project(`
    //- a.ts
    export class Box { size = 0; }
    export class Big extends Box {}
    export function grow(box: Box) {
      box.size = 2;
      return box.size;
    }
    export const made = new Box();
  `);
  const roles = async (target) =>
    (await refs("references", target)).answer.results.map(({ line, role }) => `${line} ${role}`);
  expect(await roles("Box")).toEqual(["2 supertype", "3 type", "7 call"]);
  expect(await roles("Box.size")).toEqual(["4 write", "5 read"]);
  expect(await rows("references", "Box.size", { role: ["write"] })).toEqual(["a.ts:4 grow"]);
});

test("callers go to a depth and through interfaces, but not through siblings", async () => {
  const { root, refs, rows } = project(`
    //- Store.java
    interface Store { void save(); void save(int times); }
    class Disk implements Store { public void save() {} public void save(int times) {} }
    class Tape implements Store { public void save() {} public void save(int times) {} }
    class App {
      void any(Store store) { store.save(); }
      void tape(Tape tape) { tape.save(); }
      void twice(Store store) { store.save(2); }
      void main() { any(null); main(); }
    }
    //- test/AppTest.java
    class AppTest { void runs() { new App().any(null); } }
  `);
  const { answer } = await refs("callers", "Disk.save", { depth: 3 });
  const [plain, overloaded] = answer.subjects.map(({ total }) => total);
  expect([plain, overloaded].sort()).toEqual([1, 4]);
  expect(answer.results.slice(0, 3)).toMatchObject([
    { name: "App.any", via: "Store.save", depth: 1 },
    { name: "App.main", uses: "App.any", depth: 2, test: false },
    { name: "AppTest.runs", depth: 2, test: true },
  ]);
  expect(await rows("callers", "App.any", { noTests: true })).toEqual(["Store.java:8 App.main"]);
  expect(await rows("callers", "App.any", { noTests: true, testPath: ["!test/", "Store.*"] })).toEqual([
    "test/AppTest.java:1 AppTest.runs",
  ]);
  git(root, "init");
  expect(await rows("callers", "App.any", { directory: "test" })).toEqual(["test/AppTest.java:1 AppTest.runs"]);
});

test("outside names and other languages are searched on request", async () => {
  const { refs, rows } = project(`
    //- fast.c
    int crunch(int a) { return a; }
    //- app.py
    import json
    from json import dumps as text
    from _fast import lib
    def run(): return json.dumps(lib.crunch(1))
  `);
  expect(await rows("callers", "crunch")).toEqual([]);
  expect(await rows("callers", "crunch", { crossLanguage: true })).toEqual(["?app.py:4 run"]);
  expect(await rows("callees", "run", { crossLanguage: true })).toEqual(["?app.py:4 crunch"]);
  expect((await refs("callers", "json.dumps")).text).toContain('"external" lists');
  expect(await rows("callers", "json.dumps", { external: true })).toEqual(["app.py:4 run"]);
});

test("a running engine sees edits, and answers alike after it has built a graph", async () => {
  const { root, call, rows } = project({
    "a.js": "module.exports = class Base {};\n",
    "b.js": "const A = require('./a');\nconst B = A;\nclass C extends B {}\nnew B();\n",
  });
  const ask = async () => [await rows("callers", "a.js:Base"), await rows("implementations", "a.js:Base")];
  expect(await ask()).toEqual([["b.js:4"], ["b.js:3 C"]]);
  await call("tree_sitter_graph", { graph_type: "calls" });
  writeFiles(root, { "c.js": "const Z = require('./a.js');\nnew Z();\n" });
  expect(await ask()).toEqual([["b.js:4", "c.js:2"], ["b.js:3 C"]]);
});

test("what could not be searched is said", async () => {
  const { refs } = project({ "a.py": "def ping(): pass\n", "big.py": `from a import ping\n${"ping()\n".repeat(50)}` });
  expect((await refs("callers", "ping", { maxFileSize: 100 })).text).toMatch(/Skipped .*big\.py/);
  expect((await refs("callees", "big.py", { maxFileSize: 100 })).text).toContain("big.py cannot be analysed");
  await refs("callers", "ping");
  const late = await refs("impact", "ping", { timeout: 0 });
  expect(late.text).toContain("Time ran out");
  expect((await refs("impact", "ping")).answer.total).toBe(1);
});
