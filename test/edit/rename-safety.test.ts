import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCancelFlag } from "../../src/cancel.ts";
import { commitSplices } from "../../src/edit/commit.ts";
import { ToolContext } from "../../src/tools/framework/context.ts";
import { planRenameFor } from "../../src/tools/rename/plan.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { canopy, runTool } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";
import { read } from "../support/rename.ts";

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
  ["I.F", "f", "must stay exported", { "go.mod": "module m", "a/a.go": "package a\ntype I interface{ F() }", "b/b.go": "package b\ntype T struct{}\nfunc (T) F() {}" }],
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
  await expect(runTool("rename", { symbol: "f", newName: "g", timeout: 0, write: true }, root)).rejects.toThrow(
    /time|complete/i,
  );
});

test("a file that changes after the plan stops every write and move", async () => {
  const files = { "A.java": "public class A {}", "B.java": "class B { A a; }" };
  const cwd = makeProject(files);
  const context = new ToolContext(
    { cwd, audience: "model", cancel: createCancelFlag() },
    (root) => new Workspace(root),
  );
  const plan = await planRenameFor(context, { symbol: "A", newName: "C" });
  writeFileSync(join(cwd, "B.java"), (files["B.java"] = "class B { A b; }"));
  expect(() => commitSplices(context.anchors, plan.files)).toThrow("Nothing was written");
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
