import { changedDefinitions, readVersion } from "../../src/analysis/changes.ts";
import { makeProject } from "../support/project.ts";

const root = makeProject();

function changes(path, before, after) {
  const [old, current] = [before, after].map((text) => readVersion(root, path, Buffer.from(text)));
  return changedDefinitions(old, current).map(({ change, before, after }) => `${change} ${(after ?? before).name}`);
}

// prettier-ignore
test.each([
  ["a.py", "def a(x):\n    return x\ndef b(): pass\n", "def a(x, y):\n    return x\ndef c(): pass\n", ["removed b", "signature a", "added c"]],
  ["a.py", "class A:\n    def f(self):\n        return 1\n", "class A:\n    def f(self):\n        return 2\n    # New.\n    def g(self): pass\n", ["body A.f", "added A.g"]],
  ["a.py", 'def f():\n    """One."""\n    go()\n', 'def f():\n    """Two."""\n    go()\n', ["doc f"]],
  ["a.py", "def f():\n    if a:\n        b()\n        c()\n", "def f():\n    if a:\n        b()\n    c()\n", ["body f"]],
  ["a.py", "LIMIT = 1\nclass A: pass\n", "LIMIT = 2\nclass A(B): pass\n", ["body LIMIT", "signature A"]],
  ["a.py", "def f(): pass\n", "@cache\ndef f(): pass\n", ["body f"]],
  ["a.ts", "export function f() {}\nexport const g = (a) => 1;", "function f() {}\nexport const g = (a) => 2;", ["signature f", "body g"]],
  ["a.ts", "function f(a, b) {}\n/** One. */\nfunction g() {}", "/** Two. */\nfunction g() {}\nfunction f(\n  a,\n  b,\n) {}", ["doc g", "body f"]],
  ["a.ts", "interface I { a: string; b(): void }", "interface I { a: number; b(): void; c: 1 }", ["signature I.a", "added I.c"]],
  ["A.java", "class A { void f(int a) { x(); } void f(String s) { y(); } }", "class A { void f(String s) { y(); } }", ["removed A.f"]],
  ["a.go", "package a\nfunc (b *Box) Open() {}\nfunc (c Can) Open() {}", "package a\nfunc (c Can) Open() error {}", ["removed Box.Open", "signature Can.Open"]],
  ["a.rs", "impl Debug for A { fn fmt(&self) {} }", "impl Display for A { fn fmt(&self) {} }", ["removed A.fmt", "added A.fmt"]],
  ["a.c", "int f(int);\nint f(int a) { return a; }", "int f(int);", ["removed f"]],
  ["a.cc", "void A::f() { g(); }", "void A::f() const { g(); }", ["signature A.f"]],
])("%s: %j to %j", (path, before, after, expected) => {
  expect(changes(path, before, after)).toEqual(expected);
});

test("line endings, a byte order mark and UTF-16 change nothing", () => {
  const text = 'class A:\n    """Größe\n    x"""\n    def f(self,\n          a):\n        return a\n';
  const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  expect(changes("a.py", text, saved)).toEqual([]);
  expect(changes("a.py", text, Buffer.from(saved, "utf16le"))).toEqual([]);
});
