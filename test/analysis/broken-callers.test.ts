import { callersBrokenByEdit, mayBreakCallers } from "../../src/analysis/review/callers.ts";
import { openFiles } from "../support/fixture.ts";

/** The first file is edited. Each site is given as `path:line`, with `?` if it is only possible. */
async function broken(files, from, to) {
  const [[path, before]] = Object.entries(files);
  expect(before).toContain(from);
  const { codebase } = await openFiles(files);
  const bytes = { before: Buffer.from(before), after: Buffer.from(before.replace(from, to)) };
  const spell = ({ file, start, confidence }) =>
    `${file.path}:${file.slab.lineAt(start)}${confidence === "possible" ? "?" : ""}`;
  const found = callersBrokenByEdit(codebase, path, bytes);
  if (found.length > 0) expect(mayBreakCallers(codebase.snapshot.root, path, bytes)).toBe(true);
  return found.map(({ change, name, sites }) => `${change} ${name} ${sites.map(spell).join(" ")}`);
}

// prettier-ignore
test.each([
  ["a function, used here and under an alias",
    { "a.py": "def gone(): pass\ndef keep(): gone()\n", "b.py": "from a import gone as g\ng()\n", "c.py": "def gone(): pass\ngone()\n" },
    "def gone(): pass\n", "", ["removed gone a.py:1 b.py:1 b.py:2"]],
  ["a function that a library's replaces", { "a.py": "def f(): pass\nf()\n" }, "def f(): pass", "from lib import f", []],
  ["an override, whose base takes over",
    { "a.py": "class A:\n  def f(self): pass\nclass B(A):\n  x = 1\n  def f(self): pass\nB().f()\n" }, "  x = 1\n  def f(self): pass", "  x = 1\n", []],
  ["a method, with a new use and an unknown receiver",
    { "a.py": "class A:\n  def f(self): pass\n", "b.py": "from a import A\nA().f()\ndef g(x): x.f()\n" },
    "def f(self): pass", "def h(self): self.f()", ["removed A.f a.py:2 b.py:2 b.py:3?"]],
  ["a signature", { "a.py": "def f(): pass\n", "b.py": "import a\na.f()\n" }, "f()", "f(x)", ["signature f b.py:2"]],
  ["a body", { "a.py": "def f(): pass\nf()\n" }, "pass", "return 1", []],
  ["a constructor", { "a.py": "class A:\n  x = 1\n  def __init__(self, a): pass\nA(1)\n" }, "def __init__(self, a): pass", "y = 2", ["signature A a.py:4"]],
  ["an export", { "a.ts": "export function f() {}\n", "b.ts": "import { f } from './a';\nf();\n" }, "export ", "export {};", ["removed f b.ts:1 b.ts:2"]],
  ["a re-export", { "i.ts": "export { f } from './a';\nexport const k = 1;", "a.ts": "export function f() {}", "b.ts": "import { f } from './i';\nf();\n" },
    "export { f } from './a';", "", ["removed f b.ts:1 b.ts:2"]],
  ["a default export", { "a.ts": "export default function f() {}\nexport const k = 1;", "b.ts": "import g from './a';\ng();\n" },
    "export default function f() {}", "", ["removed f b.ts:1 b.ts:2"]],
  ["a type", { "a.ts": "export interface I {}\nexport const k = 1;", "b.ts": "import type { I } from './a';\nlet x: I;\n" }, "export interface I {}", "", ["removed I b.ts:1 b.ts:2"]],
  ["a body whose prototype stays", { "a.c": '#include "a.h"\nint f(void) { return 1; }\n', "a.h": "int f(void);\n", "b.c": '#include "a.h"\nint g(void) { return f(); }\n' },
    "int f(void) { return 1; }", "", ["removed f b.c:2"]],
  ["an overload", { "A.java": "class A { void f(int a) {} void f(String s) {} }", "B.java": 'class B { void g(A a) { a.f(1);\na.f("s"); } }' },
    "void f(int a) {}", "", ["removed A.f B.java:1?"]],
  ["a Go method", { "a.go": "package a\ntype T struct{}\nfunc (t T) F() {}\n", "b.go": "package a\nfunc g(t T) { t.F() }\n" }, "func (t T) F() {}", "", ["removed T.F b.go:2"]],
  ["a Rust function", { "src/a.rs": "pub fn f() {}\n", "src/lib.rs": "mod a;\nfn g() { a::f(); }\n" }, "fn f", "fn h", ["removed f src/lib.rs:2"]],
  ["a Ruby method", { "a.rb": "class A\n  def f; end\n  def g\n    f\n  end\nend\nA.new.f\n" }, "def f; end", "", ["removed A.f a.rb:4 a.rb:7"]],
])("%s", async (_, files, from, to, expected) => {
  expect(await broken(files, from, to)).toEqual(expected);
});

test("an edit of a body needs no search", () => {
  const [before, after] = [1, 2].map((value) => Buffer.from(`import os\ndef f(): return ${value}\n`));
  expect(mayBreakCallers("/", "a.py", { before, after })).toBe(false);
});
