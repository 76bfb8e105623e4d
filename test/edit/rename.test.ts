import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCancelFlag } from "../../src/cancel.ts";
import { ToolContext } from "../../src/tools/framework/context.ts";
import { applyRename, planRenameFor } from "../../src/tools/rename/plan.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { canopy, runTool } from "../support/canopy.ts";
import { filesOf } from "../support/fixture.ts";
import { makeProject } from "../support/project.ts";

const mapFiles = (files, change) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const read = (root, files) => Object.fromEntries(Object.keys(files).map((path) => [path, readFileSync(join(root, path), "utf8")]));

/**
 * `«old»` must become the new name, and `«old|text»` that text; all else must stay. A line that ends in `?reason` must
 * be listed as left alone, and no other may. It is tried as written, and as Windows editors save it.
 */
async function check(symbol, newName, fixture) {
  const marked = filesOf(fixture);
  const doubts = Object.entries(marked).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => (/ \?\w/.test(line) ? `${path}:${at + 1} ${line.split(" ?").at(-1)}` : [])),
  );
  for (const save of [(text) => text, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    const files = mapFiles(marked, (text) => save(text.replace(/ \?\w.*/g, "")));
    const root = makeProject(mapFiles(files, (text) => text.replace(/«(.*?)(\|.*?)?»/g, "$1")));
    const { answer } = await runTool("rename", { symbol, newName, write: true }, root);
    const expected = mapFiles(files, (text) => text.replace(/«.*?(?:\|(.*?))?»/g, (_, written) => written ?? newName));
    expect(read(root, files)).toEqual(expected);
    const listed = answer.results.flatMap(({ file, line, reason }) => (reason ? `${file}:${line} ${reason}` : []));
    expect(listed.sort()).toEqual(doubts.sort());
  }
}

describe("JavaScript and TypeScript", () => {
  test("imports, re-exports, aliases and shorthands", () =>
    check("a.ts:mix", "blend", `
      //- a.ts
      export function «mix»(a: string): void;
      export function «mix»(a) { return \`mix \${«mix»(a)} é\`; } // mix
      export default «mix»;
      //- index.ts
      export { «mix», «mix» as stir } from "./a";
      export * as all from "./a";
      //- b.ts
      import { «mix», stir, all } from "./index";
      import other from "./a";
      const tools = { «mix|mix: blend», stir };
      tools.mix(all.«mix»(), stir(), other());
      { const { «mix|blend: mix» } = all; mix(); }
      const f = (mix) => mix;
      //- c.ts
      function mix() {}
      mix();
      //- d.vue
      <script>import { mix } from "./a";</script> ?other file type
    `));

  test("members, through interfaces, literals and shapes that are passed", () =>
    check("Loud.ring", "chime", `
      //- a.ts
      export interface Horn { «ring»(): void }
      export class Loud implements Horn { «ring»() {} }
      class Louder extends Loud { override «ring»() { super.«ring»(); } }
      class Duck { «ring»() {} }
      class Phone { ring() {} } ?same shape
      function use(h: Horn, list: Horn[], x: any) {
        h["«ring»"]();
        x.ring(); ?unknown receiver
        return Reflect.get(h, "ring"); ?string
      }
      const ring = () => {};
      use(new Duck(), [{ «ring|chime: ring» }], new Phone().ring());
      const made = (): Horn => ({ «ring»() {} });
      class Goose { «ring»() {} }
      class Swan { «ring»() {} horn() { return this as Horn; } }
      function hatch(): Horn { return new Goose(); }
      const cast = { «ring»() {} } as Horn;
      function take({ «ring|chime: ring» = f }: Horn) { ring(); }
    `));

  test("a parameter property", () =>
    check("A.size", "count", `
      //- a.ts
      class A { constructor(private «size»: number) { use(«size»); } f() { this.«size» = this.«size» + 1; } }
    `));

  test("CommonJS, prototypes and JSDoc", async () => {
    const fixture = `
      //- a.js
      function (Door)() { this.[open] = this.[open].bind(this); }
      (Door).prototype.[open] = function () {};
      module.exports = { (Door) };
      //- b.js
      const { (Door) } = require("./a");
      /** @param {(Door)} door a Door */
      function f(door) { door.[open](); return new (Door)().[open](); }
    `;
    await check("Door", "Gate", fixture.replaceAll("(Door)", "«Door»").replaceAll("[open]", "open"));
    await check("Door.open", "swing", fixture.replaceAll("(Door)", "Door").replaceAll("[open]", "«open»"));
  });

  test("a member that a JSDoc type requires", () =>
    check("A.run", "go", `
      //- a.js
      /**
       * @typedef {object} Job
       * @property {() => void} «run» what to run
       */
      class A { «run»() {} }
      /** @param {Job} job */
      function start(job) { job.«run»(); }
      start(new A());
    `));

  test("components and private names", async () => {
    await check("Box", "Crate", "//- a.tsx\nconst «Box» = () => null;\nconst x = <«Box» a={1}>A Box</«Box»>;\n");
    await check("Props.size", "width", `
      //- a.tsx
      interface Props { «size»: number }
      function Box({ «size|width: size» }: Props) { return <input size={size} />; }
      const x = <Box «size»={1} />;
    `);
    await check("A.#n", "#m", "//- a.js\nclass A { «#n» = 1; n = 2; f() { return this.«#n» + this.n; } }\n");
  });
});

describe("Python", () => {
  test("imports, __all__, globals and annotations in strings", () =>
    check("Door", "Gate", `
      //- shop/__init__.py
      from .Door import «Door»
      __all__ = ["«Door»"]
      //- shop/Door.py
      class «Door»:
          """A Door."""
          def twin(self) -> "«Door»":
              global «Door»
              return «Door»()
      //- use.py
      import shop
      from shop import «Door» as D
      shop.«Door»(), D()
      patch("shop.Door") ?string
    `));

  test("fields, with the keywords of a generated constructor", () =>
    check("Point.x", "across", `
      //- a.py
      @dataclass
      class Point:
          «x»: int
          def move(self, x):
              self.«x» = x
      p = Point(«x»=1)
      p.«x» = 2
      p.move(x=p.«x»)
      make(x=1) ?keyword argument
      match p:
          case Point(«x»=0): pass
    `));

  test("parameters, in overrides and as keywords", () =>
    check("A.f.size", "count", `
      //- a.py
      class A:
          def f(self, «size»): return «size»
      class B(A):
          def f(self, «size»=1): return super().f(«size»=«size»)
      //- b.py
      from a import A
      size = 1
      A().f(«size»=size)
    `));
});

test("Go: interfaces, embedding and keyed literals", async () => {
  const fixture = `
    //- go.mod
    module m
    //- a/a.go
    package a
    type Ringer interface{ [Ring]() }
    type (Horn) struct{ {Tone} int }
    func (h *(Horn)) [Ring]() { h.{Tone}++ }
    type Phone struct{ Tone int }
    func (Phone) Ring(times int) {}
    //- main.go
    package main
    import "m/a"
    type Car struct{ *a.(Horn) }
    func main() { c := Car{(Horn): &a.(Horn){{Tone}: 1}}; c.[Ring](); c.(Horn).[Ring](); a.Phone{Tone: 1}.Ring(1) }
  `;
  const marking = (name) => fixture.replace(/[[({](Ring|Horn|Tone)[\])}]/g, (_, word) => (word === name ? `«${word}»` : word));
  await check("Horn.Ring", "Chime", marking("Ring"));
  await check("a/a.go:Horn", "Bell", marking("Horn"));
  await check("Horn.Tone", "Pitch", marking("Tone"));
});

test("Rust: fields in shorthand, traits and format strings", async () => {
  await check("P.x@1", "across", `
    //- src/lib.rs
    struct P { «x»: i32 }
    impl P { fn x(&self) -> i32 { self.«x» } }
    fn f(x: i32) -> P { let P { «ref x|across: ref x» } = P { «x|across: x» }; P { «x»: *x } }
  `);
  await check("T.go", "run", `
    //- src/lib.rs
    trait T { fn «go»(&self); }
    struct A;
    impl T for A { fn «go»(&self) {} }
    fn f(a: A) { a.«go»(); T::«go»(&a); assert!(a.«go»() == ()); }
  `);
  await check("MAX", "TOP", '//- src/lib.rs\nconst «MAX»: u8 = 1;\nfn f() { println!("{«MAX»} {{MAX}} {«MAX»:?}"); }\n');
});

test("C and C++: prototypes, constructors and destructors", async () => {
  await check("Gear", "Cog", `
    //- gear.hpp
    class «Gear» { public: «Gear»(); ~«Gear»(); void turn(); };
    //- gear.cc
    #include "gear.hpp"
    «Gear»::«Gear»() {}
    «Gear»::~«Gear»() {}
    void «Gear»::turn() { «Gear» *g = new «Gear»(); }
  `);
  await check("a.c:turn", "spin", `
    //- a.h
    int «turn»(void);
    #define GO «turn»()
    //- a.c
    #include "a.h"
    int «turn»(void) { return 1; }
    //- b.c
    static int turn(void) { return turn(); }
  `);
});

test("Ruby: accessors, symbols and keywords", async () => {
  await check("Door.size", "width", `
    //- a.rb
    class Door
      attr_accessor :«size»
      def initialize(size:)
        @«size» = size
      end
      def big?
        «size» > 1 && send(:«size») && size?
      end
      private :«size»
    end
    Door.new(size: 1).«size» = 2
  `);
  await check("f.size", "width", "//- a.rb\ndef f(«size»:)\n  «size»\nend\nsize = 1\nf(«size»: 2)\nf(«size:|width: size»)\n");
});

test("Java: overloads, anonymous classes, and a public class with its file", async () => {
  await check("Horn.ring", "chime", `
    //- Horn.java
    interface Horn { void «ring»(); default void «ring»(int n) {} }
    //- Use.java
    class Use { int ring; void f(Horn h) { h.«ring»(ring); Runnable r = h::«ring»; new Horn() { public void «ring»() {} }; } }
  `);
  const root = makeProject({ "p/A.java": "package p;\npublic class A { A() {} }\n", "B.java": "import p.A;\nclass B { A a; }\n" });
  const { text } = await runTool("rename", { symbol: "A", newName: "C", write: true }, root);
  expect(text).toContain("p/A.java becomes p/C.java");
  expect(read(root, { "p/C.java": 0, "B.java": 0 })).toEqual({
    "p/C.java": "package p;\npublic class C { C() {} }\n",
    "B.java": "import p.C;\nclass B { C a; }\n",
  });
  expect(existsSync(join(root, "p/A.java"))).toBe(false);
});

test("a supertype that cannot be seen is named", () =>
  check("A.tick", "step", "//- a.py\nfrom lib import Base\nclass A(Base):\n    def «tick»(self): pass ?renamed, but may be required by lib.Base\n"));

test("a stub goes with what it describes", async () => {
  await check("a.py:f", "g", "//- a.py\ndef «f»(): pass\n//- a.pyi\ndef «f»() -> None: ...\n//- b.py\nfrom a import «f»\n");
  await check("a.js:of", "g", `
    //- a.js
    export function «of»(all) { for (const each of all); }
    //- a.d.ts
    export declare function «of»(): void;
    //- b.ts
    import { «of» } from "./a";
  `);
});

test("a macro that the build may set is named", () =>
  check("SIZE", "WIDTH", "//- a.c\n#ifndef «SIZE»\n#define «SIZE» 1 ?renamed, but may be required by the build or a system header\n#endif\n"));

test("what has a part in several files, or a body for each platform, is renamed in all", async () => {
  await check("a.cc:shop", "store", "//- a.cc\nnamespace «shop» { int a; }\n//- b.cc\nnamespace «shop» { int b; }\n");
  const bodies = ["unix", "win"].map((name) => `//- ${name}.c\n#include "a.h"\nvoid «f»(void) {}\n`).join("");
  await check("unix.c:f", "g", `//- a.h\nvoid «f»(void);\n${bodies}`);
  await check("A", "B", "//- a.c\n#define «A» 1\n#undef «A»\n");
  const twins = ["linux", "windows"].map((name) => `//- a_${name}.go\npackage a\nfunc «f»() {}\n`).join("");
  await check("a_windows.go:f", "g", `${twins}//- a.go\npackage a\nfunc h() { «f»() }\n`);
});

test("what nothing names is said to be so", async () => {
  const { text } = await runTool("rename", { symbol: "visit_a", newName: "b" }, makeProject({ "a.py": "def visit_a(): pass" }));
  expect(text).toContain("No use of it was found");
});

test("strings that TypeScript takes for keys", () =>
  check("A.x", "y", `
    //- a.ts
    interface A { «x»: 1; z: 2 }
    type B = A["«x»"] | Pick<A, "z" | "«x»">;
    type C = "x"; ?string
  `));

test("an alias that already has the new name is no obstacle", () =>
  check("f", "g", '//- a.ts\nexport function «f»() {}\n//- b.ts\nimport { «f» as g } from "./a";\ng();\n'));

// prettier-ignore
test.each([
  ["f", "1x", "not a valid name", { "a.py": "def f(): pass" }],
  ["f", "a b", "not a valid name", { "a.py": "def f(): pass" }],
  ["f", "lambda", "reserved", { "a.py": "def f(): pass" }],
  ["f", "f", "already", { "a.py": "def f(): pass" }],
  ["A.f", "__f", "mangled", { "a.py": "class A:\n  def f(self): pass" }],
  ["f", "g", "collide with the one at a.py:2", { "a.py": "def f(): pass\ndef g(): pass" }],
  ["f", "g", "collide with the one at b.ts:2", { "a.ts": "export function f() {}", "b.ts": "import { f } from './a';\nconst g = 1;" }],
  ["f", "g", "shadowed .* at a.py:3", { "a.py": "def f(): pass\ndef h(g):\n  f()" }],
  ["f", "len", "shadow what that name means at a.py:2", { "a.py": "def f(): pass\nlen([])" }],
  ["B.f", "g", "overrid", { "a.py": "class A:\n  def g(self): pass\nclass B(A):\n  def f(self): pass" }],
  ["A.f", "g", "overrid", { "a.ts": "class A { f() {} }\nclass B extends A { g() {} }" }],
  ["f", "g", "exported by i.ts", { "a.ts": "export function f() {}", "b.ts": "export function g() {}", "i.ts": "export * from './a';\nexport * from './b';" }],
  ["Box", "box", "out of reach at a.tsx:2", { "a.tsx": "const Box = () => null;\n<Box />;" }],
  ["F", "f", "out of reach at m.go:3", { "go.mod": "module m", "a/a.go": "package a\nfunc F() {}", "m.go": 'package m\nimport "m/a"\nfunc g() { a.F() }' }],
  ["T.F", "f", "out of reach at m.go:3", { "go.mod": "module m", "a/a.go": "package a\ntype T struct{ F int }", "m.go": 'package m\nimport "m/a"\nvar x = a.T{F: 1}' }],
  ["f", "g", "collide with the one at b.go:2", { "a.go": "package a\nfunc f() {}", "b.go": "package a\nvar g = 1" }],
  ["f", "fmt", "import at b.go:2", { "a.go": "package a\nfunc f() {}", "b.go": 'package a\nimport "fmt"' }],
  ["T.String", "Show", "standard interface", { "a.go": 'package a\ntype T struct{}\nfunc (T) String() string { return "" }' }],
  ["A.__init__", "setup", "language gives", { "a.py": "class A:\n  def __init__(self): pass" }],
  ["A.f", "constructor", "constructor|language gives", { "a.js": "class A { f() {} }" }],
  ["A.run", "go", "outside the project", { "A.java": "class A extends lib.Base { @Override void run() {} }" }],
  ["A.save", "keep", "outside the project", { "a.py": "from lib import M\nclass A(M):\n  def save(self): super().save()" }],
  ["A.fmt", "show", "trait from outside", { "src/lib.rs": "struct A;\nimpl std::fmt::Debug for A { fn fmt(&self) {} }" }],
  ["T.f", "g", "collide with the one at a.go:2", { "a.go": "package a\ntype T struct{ g int }", "b.go": "package a\nfunc (T) f() {}" }],
  ["f", "g", "fits 2 definitions. Name one:\na.py:f@1\nb.py:f@1", { "a.py": "def f(): pass", "b.py": "def f(): pass" }],
  ["f", "g", "only declared here", { "a.c": "int f(void);" }],
  ["f", "g", "only declared here", { "a.ts": "declare const f: () => void;" }],
  ["Window.f", "g", "only declared here", { "a.ts": "export {};\ndeclare global { interface Window { f: 1 } }" }],
  ["f", "g", "collide with the one at b.c:1", { "a.c": "void f(void) {}", "b.c": "void g(void) {}" }],
  ["h", "g", "another name for a.ts:f", { "a.ts": "function f() {}\nexport { f as h };" }],
  ["rung", "g", "not found. Did you mean ring", { "a.py": "def ring(): pass" }],
])("%s to %s is refused: %s", async (symbol, newName, why, files) => {
  const root = makeProject(files);
  await expect(runTool("rename", { symbol, newName, write: true }, root)).rejects.toThrow(new RegExp(why));
  expect(read(root, files)).toEqual(files);
});

test("a deadline refuses rather than renames in part, and an unindexed file is named", async () => {
  const root = makeProject({ "a.py": "def f(): pass\n", "b.py": `from a import f\n${"x = 1\n".repeat(99)}` });
  const { text } = await runTool("rename", { symbol: "f", newName: "g", maxFileSize: 100 }, root);
  expect(text).toMatch(/b\.py\n {2}1\S*\|from a import f {2}\[file not indexed\]/);
  await expect(runTool("rename", { symbol: "f", newName: "g", timeout: 0, write: true }, root)).rejects.toThrow(/time|complete/i);
});

test("a file that changes after the plan stops every write and move", async () => {
  const files = { "A.java": "public class A {}", "B.java": "class B { A a; }" };
  const cwd = makeProject(files);
  const context = new ToolContext({ cwd, audience: "model", cancel: createCancelFlag() }, (root) => new Workspace(root));
  const plan = await planRenameFor(context, { symbol: "A", newName: "C" });
  writeFileSync(join(cwd, "B.java"), (files["B.java"] = "class B { A b; }"));
  expect(() => applyRename(context, plan)).toThrow("Nothing was written");
  expect([read(cwd, files), existsSync(join(cwd, "C.java"))]).toEqual([files, false]);
});

test("the command previews, and with --write keeps each file's encoding", () => {
  const utf16 = (name) => Buffer.from(`\uFEFF# 😀\r\nfrom a import ${name}\r\n`, "utf16le");
  const legacy = (name) => Buffer.from(`# \xF1\ndef ${name}(): pass\n`, "latin1");
  const cwd = makeProject({ "a.py": legacy("f"), "b.py": utf16("f") });
  const saved = () => ["a.py", "b.py"].map((path) => readFileSync(join(cwd, path)));
  expect(canopy(["rename", "f", "go"], { cwd }).stdout).toBe(
    "Would rename function f to go: 2 places in 2 files.\nAdd --write to apply it.\na.py\n  2|def go(): pass\nb.py\n  2|from a import go\n",
  );
  expect(saved()).toEqual([legacy("f"), utf16("f")]);
  expect(canopy(["rename", "f", "go", "--write"], { cwd }).status).toBe(0);
  expect(saved()).toEqual([legacy("go"), utf16("go")]);
});
