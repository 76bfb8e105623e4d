import { existsSync } from "node:fs";
import { join } from "node:path";
import { runTool } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";
import { check, read } from "../support/rename.ts";

describe("Python", () => {
  test("imports, __all__, globals and annotations in strings", () =>
    check(
      "Door",
      "Gate",
      `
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
    `,
    ));

  test("fields, with the keywords of a generated constructor", () =>
    check(
      "Point.x",
      "across",
      `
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
    `,
    ));

  test("parameters, in overrides and as keywords", () =>
    check(
      "A.f.size",
      "count",
      `
      //- a.py
      class A:
          def f(self, «size»): return «size»
      class B(A):
          def f(self, «size»=1): return super().f(«size»=«size»)
      //- b.py
      from a import A
      size = 1
      A().f(«size»=size)
    `,
    ));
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
  const marking = (name) =>
    fixture.replace(/[[({](Ring|Horn|Tone)[\])}]/g, (_, word) => (word === name ? `«${word}»` : word));
  await check("Horn.Ring", "Chime", marking("Ring"));
  await check("a/a.go:Horn", "Bell", marking("Horn"));
  await check("Horn.Tone", "Pitch", marking("Tone"));
});

test("Rust: fields in shorthand, traits and format strings", async () => {
  await check(
    "P.x@1",
    "across",
    `
    //- src/lib.rs
    struct P { «x»: i32 }
    impl P { fn x(&self) -> i32 { self.«x» } }
    fn f(x: i32) -> P { let P { «ref x|across: ref x» } = P { «x|across: x» }; P { «x»: *x } }
  `,
  );
  await check(
    "T.go",
    "run",
    `
    //- src/lib.rs
    trait T { fn «go»(&self); }
    struct A;
    impl T for A { fn «go»(&self) {} }
    fn f(a: A) { a.«go»(); T::«go»(&a); assert!(a.«go»() == ()); }
  `,
  );
  await check(
    "MAX",
    "TOP",
    '//- src/lib.rs\nconst «MAX»: u8 = 1;\nfn f() { println!("{«MAX»} {{MAX}} {«MAX»:?}"); }\n',
  );
});

test("C and C++: prototypes, constructors and destructors", async () => {
  await check(
    "Gear",
    "Cog",
    `
    //- gear.hpp
    class «Gear» { public: «Gear»(); ~«Gear»(); void turn(); };
    //- gear.cc
    #include "gear.hpp"
    «Gear»::«Gear»() {}
    «Gear»::~«Gear»() {}
    void «Gear»::turn() { «Gear» *g = new «Gear»(); }
  `,
  );
  await check(
    "a.c:turn",
    "spin",
    `
    //- a.h
    int «turn»(void);
    #define GO «turn»()
    //- a.c
    #include "a.h"
    int «turn»(void) { return 1; }
    //- b.c
    static int turn(void) { return turn(); }
  `,
  );
});

test("Ruby: accessors, symbols and keywords", async () => {
  await check(
    "Door.size",
    "width",
    `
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
  `,
  );
  await check(
    "f.size",
    "width",
    "//- a.rb\ndef f(«size»:)\n  «size»\nend\nsize = 1\nf(«size»: 2)\nf(«size:|width: size»)\n",
  );
});

test("Java: overloads, anonymous classes, and a public class with its file", async () => {
  await check(
    "Horn.ring",
    "chime",
    `
    //- Horn.java
    interface Horn { void «ring»(); default void «ring»(int n) {} }
    //- Use.java
    class Use { int ring; void f(Horn h) { h.«ring»(ring); Runnable r = h::«ring»; new Horn() { public void «ring»() {} }; } }
  `,
  );
  const root = makeProject({
    "p/A.java": "package p;\npublic class A { A() {} }\n",
    "B.java": "import p.A;\nclass B { A a; }\n",
  });
  const { text } = await runTool("rename", { symbol: "A", newName: "C", write: true }, root);
  expect(text).toContain("p/A.java becomes p/C.java");
  expect(read(root, { "p/C.java": 0, "B.java": 0 })).toEqual({
    "p/C.java": "package p;\npublic class C { C() {} }\n",
    "B.java": "import p.C;\nclass B { C a; }\n",
  });
  expect(existsSync(join(root, "p/A.java"))).toBe(false);
});

test("a supertype that cannot be seen is named", () =>
  check(
    "A.tick",
    "step",
    "//- a.py\nfrom lib import Base\nclass A(Base):\n    def «tick»(self): pass ?renamed, but may be required by lib.Base\n",
  ));

test("a stub goes with what it describes", async () => {
  await check(
    "a.py:f",
    "g",
    "//- a.py\ndef «f»(): pass\n//- a.pyi\ndef «f»() -> None: ...\n//- b.py\nfrom a import «f»\n",
  );
  await check(
    "a.js:of",
    "g",
    `
    //- a.js
    export function «of»(all) { for (const each of all); }
    //- a.d.ts
    export declare function «of»(): void;
    //- b.ts
    import { «of» } from "./a";
  `,
  );
});

test("a macro that the build may set is named", () =>
  check(
    "SIZE",
    "WIDTH",
    "//- a.c\n#ifndef «SIZE»\n#define «SIZE» 1 ?renamed, but may be required by the build or a system header\n#endif\n",
  ));

test("what has a part in several files, or a body for each platform, is renamed in all", async () => {
  await check("a.cc:shop", "store", "//- a.cc\nnamespace «shop» { int a; }\n//- b.cc\nnamespace «shop» { int b; }\n");
  const bodies = ["unix", "win"].map((name) => `//- ${name}.c\n#include "a.h"\nvoid «f»(void) {}\n`).join("");
  await check("unix.c:f", "g", `//- a.h\nvoid «f»(void);\n${bodies}`);
  await check(
    "A.f",
    "g",
    "//- a.hpp\n#if X\nstruct A { void «f»() {} };\n#else\nstruct A { void «f»() {} };\n#endif\n",
  );
  await check("A.f", "g", "//- a.cc\nstruct A { virtual void «f»() = 0; };\nstruct B : A { void «f»() {} };\n");
  await check("A", "B", "//- a.c\n#define «A» 1\n#undef «A»\n");
  const twins = ["linux", "windows"].map((name) => `//- a_${name}.go\npackage a\nfunc «f»() {}\n`).join("");
  await check("a_windows.go:f", "g", `${twins}//- a.go\npackage a\nfunc h() { «f»() }\n`);
});

test("what nothing names is said to be so", async () => {
  const { text } = await runTool(
    "rename",
    { symbol: "visit_a", newName: "b" },
    makeProject({ "a.py": "def visit_a(): pass" }),
  );
  expect(text).toContain("No use of it was found");
});

test("strings that TypeScript takes for keys", () =>
  check(
    "A.x",
    "y",
    `
    //- a.ts
    interface A { «x»: 1; z: 2 }
    type B = A["«x»"] | Pick<A, "z" | "«x»">;
    type C = "x"; ?string
  `,
  ));

test("an alias that already has the new name is no obstacle", () =>
  check("f", "g", '//- a.ts\nexport function «f»() {}\n//- b.ts\nimport { «f» as g } from "./a";\ng();\n'));

test("variables that are declared again or set from elsewhere", async () => {
  await check(
    "f.err",
    "fault",
    "//- a.go\npackage a\nfunc f() { a, «err» := g(); b, «err» := g(); use(a, b, «err») }\n",
  );
  await check(
    "n",
    "total",
    "//- a.js\nlet «n» = 0;\nfunction f() { «n» = 1; [«n»] = [2]; ({ «n|n: total» } = o); for («n» of all); }\n",
  );
  await check(
    "n",
    "total",
    "//- a.py\n«n» = 0\ndef f():\n    global «n»\n    «n» = 1\n    del «n»\n//- b.py\nimport a\na.«n» = 2\n",
  );
});

test("a Java record's component", () =>
  check("P.x", "y", "//- P.java\nrecord P(int «x») { P { use(«x»); } int twice(P p) { return p.«x»() + «x»; } }\n"));
