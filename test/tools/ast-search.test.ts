import { join } from "node:path";
import { createCancelFlag, requestCancel } from "../../src/cancel.ts";
import { Engine } from "../../src/tools/framework/engine.ts";
import { loadTool } from "../../src/tools/index.ts";
import { canopy, runTool } from "../support/canopy.ts";
import { checkPattern as check } from "../support/marked.ts";
import { makeProject, writeFiles } from "../support/project.ts";

const search = (files, args) => runTool("ast_search", args, makeProject(files));

// prettier-ignore
const CASES: Record<string, [pattern: string, marked: string][]> = {
  js: [
    ["f($A, $B)", "«f(1, /* c */ 2)»; «f(\n1,\n2,\n)»; f(1); f(1, 2, 3); ff(1, 2); 'f(1, 2)'; // f(1, 2)"],
    ["f($$$)", "«f()»; «f(1, 2)»; g(1)"],
    ["f($$$A, 1, 3)", "«f(1, 2, 1, 3)»; «f(1, 3)»; f(1, 3, 4)"],
    ["$A === $A", "«a.b === a . /* c */ b»; a.b === a.c; 'x y' === 'x  y'; «'é' === 'é'»"],
    ["$_ === $_", "«a === b»; a == b"],
    ["f(g($$$, $X, $$$), $X)", "«f(g(a, b, c), b)»; f(g(a, b), c)"],
    ["f($$$A) + g($$$A)", "«f(1, 2) + g(1, 2,)»; f(1, 2) + g(1); «f() + g()»"],
    ["function $F($$$) { $$$ }", "«async function a(x) { b; c }»\n«function d() {}»\nx = () => {}"],
    ["async function $F() { $$$ }", "«async function a() {}»\nfunction d() {}"],
    ["if ($A) { $$$; return $B; }", "function f() { «if (a) { b(); return 1; }» if (a) { return 1; b(); } }"],
    ["render($$$) { $$$ }", "class A { «render(a) { b }» other() {} }\nrender(a)"],
    ["timeout: $T", "x = { «timeout: 5», other: 6 }"],
    ["catch ($E) {}", "try {} «catch (e) {}» try {} catch (e) { f() }"],
    ["import $A from '$B'", "«import a from 'b'»\nimport 'c'"],
    ["import { $$$ } from $M", "«import { a, b } from 'c'»\nimport d from 'e'"],
    ["if ($A) $B", "«if (a) { b }» «if (c) d();»"],
    ["while ($A)", "«while (a) { b }»"],
    ["onClick={$F}", "x = <a «onClick={f}» b={c} />"],
    ["a(); b();", "«a();\nb();» a(); c(); b();"],
    ["$($A)", "«$(a)»; f(a)"],
    ["f(`a\nb`)", "«f(`a\nb`)»; f(`a b`)"],
    ["for ($A; $B; $C) { $$$ }", "«for (let i = 0; i < 1; i++) { f() }» «for (i = 0; i; i++) {}»"],
    ["function $F($$$)", "«function a(b) { c }»"],
  ],
  ts: [
    ["Promise<$T>", "let a: «Promise<string>»; let b: Set<string>;"],
    ["interface $I { $$$ }", "«interface A { a: 1; b(): void }»"],
    ["f($A)", "«f(1)»; interface A { f(a): void }"],
    ["@Input($$$)", "class A { «@Input()» a; @Output() b; }"],
    ["enum $E { $$$ }", "«enum A { B, C }»"],
  ],
  tsx: [["<Button $$$ />", "x = <a>«<Button a='1' b />»<Link /></a>"]],
  py: [
    ["print($$$)", "«print(1, end='')»\nprint"],
    ["def $F(self, $$$):\n    $$$", "class A:\n  «def f(self, a):\n    b\n    c»\n  def g(a): pass"],
    ["    if $A:\n        return $B", "def f():\n  «if a:\n    return 1»\n  if a:\n    pass"],
    ["except $E:\n    pass", "try: a\n«except B:\n  pass»\nexcept C:\n  raise"],
    ["@cache($$$)", "«@cache(1)»\ndef f(): cache(1)"],
    ["f('a\\n')", "«f('a\\n')»; f('b\\n'); a"],
    ["$A == $A", "'a\\n' == 'b\\n'; «'a\\n' == 'a\\n'»"],
    ["class $C($B):", "«class A(B):\n  pass»\nclass D: pass"],
    ["def $F($$$)", "«def f(a):\n  pass»"],
    ["{$$$}", "«{1: 2}»; [1]"],
  ],
  go: [
    ["errors.New($A)", 'package a\nfunc f() error { return «errors.New("x")» }'],
    ["f($A)", "package a\nfunc g() { «f(1)»; x := «f(y)» }"],
    ["return nil, $E", "package a\nfunc f() { «return nil, err» }"],
    ["func ($R *$T) Close() error { $$$ }", "package a\n«func (a *A) Close() error { b(); return nil }»"],
    ["func $F() { $$$; done(); $$$ }", "package a\n«func f() {\n a()\n done()\n}»\nfunc g() { a() }"],
    ["type $T struct { $$$ }", "package a\n«type A struct { b int; c int }»\ntype B int"],
    ["case $A:", "package a\nfunc f() { switch x {\n«case 1: g()»\ndefault: } }"],
    ["$M.Lock()\ndefer $M.Unlock()", "package a\nfunc f() {\n«a.Lock()\ndefer a.Unlock()»\nb.Lock()\ndefer a.Unlock()\n}"],
    ["import $P", 'package a\n«import "b"»'],
    ["map[$K]$V", "package a\nvar x «map[string]int»"],
    ["Point{$$$}", "package a\nvar x = «Point{1, 2}»"],
  ],
  java: [
    ["$A.equals($B)", "class A { void f() { if («a.equals(b)») {} } }"],
    ["return $A", "class A { int f() { «return 1;» } }"],
    ["private final $T $F;", "class A { «private final int a;» private int b; }"],
    ["$T $V = new $C();", "class A { «B b = new B();» void f() { «C c = new C();» } }"],
    ["public void $M($$$) { $$$ }", "class A { «public void f(int a, int b) { g(); }» void h() {} }"],
    ["class $C { $$$ }", "«class A { int a; }»"],
    ["if ($A) { $B }", "class A { void f() { «if (a) { b(); }» if (a) { b(); c(); } } }"],
    ["catch ($T $E) { $$$ }", "class A { void f() { try {} «catch (B b) { c(); }» } }"],
    ["void $M(int $A, $$$) { $$$ }", "class A { «void f(int a, B b) {}» void g(B b) {} }"],
    ["void $M($P) { $$$ }", "class A { «void f(int a) {}» void g() {} }"],
    ["List<$T>", "class A { «List<B>» a; }"],
    ["@Override", "class A { «@Override» void f() {} }"],
    ["public $C($$$) { $$$ }", "class A { «public A(int a) { b(); }» }"],
  ],
  cs: [
    ["$A.Equals($B)", "class A { void F() { if («a.Equals(b)») {} } }"],
    ["var $V = new $T();", "class A { void F() { «var b = new B();» } }"],
    ["public void $M($$$) { $$$ }", "class A { «public void F(int a, int b) { G(); }» void H() {} }"],
    ["public $T $P { get; set; }", "class A { «public int N { get; set; }» }"],
    ["await $A", "class A { async void F() { var x = «await G()»; } }"],
    ["[Obsolete]", "class A { «[Obsolete]» void F() {} }"],
  ],
  php: [
    ["strlen($A)", "<?php echo «strlen($text)»;"],
    ["strlen($text)", "<?php «strlen($text)»; strlen($other);"],
    ["$A = new $T()", "<?php «$a = new B()»; «$this->c = new C()»;"],
    ["$this->$M($$$)", "<?php «$this->f(1, 2)»; $that->f();"],
    ["foreach ($A as $K => $V) { $$$ }", "<?php «foreach ($a as $k => $v) { f(); }»"],
    ["function $F($P) { $$$ }", "<?php «function f($a) { g(); }» function h() {}"],
    ["public function $F($$$) { $$$ }", "<?php class A { «public function f(int $a) { g(); }» private function h() {} }"],
  ],
  c: [
    ["free($A)", "void f() { «free(a)»; }\nvoid free(void *a);"],
    ["CHECK($$$);", "void f() { «CHECK(a, b);» }"],
    ["$T *$V = malloc($N);", "void f() { «char *a = malloc(1);» }"],
    ["int $F($$$) { $$$ }", "«int f(int a, char b) { return 1; }»\nvoid g() {}"],
    ["if ($A) { $$$ goto $L; }", "void f() { «if (a) { b(); goto c; }» if (a) { b(); } }"],
    ["struct $S { $$$ }", "«struct a { int b; }»;"],
    ["#include $F", "«#include <a.h>»\nint a;"],
    ["if (!$A) $B", "void f() { «if (!a) { b(); }» «if (!c) return;» }"],
    ["int $V;", "«int a;» struct b { «int c;» };"],
    ["for ($A; $B; $C) $S", "void f() { «for (int i = 0; i < 1; i++) g();» }"],
  ],
  cpp: [
    ["TEST($A, $B) { $$$ }", "«TEST(a, b) { c(); }»"],
    ["std::move($A)", "void f() { g(«std::move(a)»); }"],
    ["std::vector<$T>", "«std::vector<int>» a;"],
    ["class $C : public $B { $$$ }", "«class A : public B { public: int c; }»;"],
    ["void $C::$M($$$) { $$$ }", "«void A::f(int a) { b(); }»\nvoid g() {}"],
    ["virtual void $M() = 0;", "class A { «virtual void f() = 0;» };"],
  ],
  rs: [
    ["$A.unwrap()", "fn f() { «a.b().unwrap()»; }"],
    ["let $A = $B?;", "fn f() { «let a = b()?;» let c = d; }"],
    ["fn $F($$$) -> $R { $$$ }", "«fn f(a: u8, b: u8) -> u8 { 1 }» fn g() {}"],
    ["fn $F(&self)", "impl A { «fn f(&self) {}» } trait B { «fn g(&self);» }"],
    ["struct $S { $$$ }", "«struct A { b: u8 }»"],
    ["Err($E) => $B", "fn f() { match a { Ok(b) => 1, «Err(e) => 2» } }"],
    ["Vec<$T>", "struct A { b: «Vec<u8>» }"],
    ["#[derive($$$)]", "«#[derive(A, B)]» struct C;"],
    ["println!($$$)", 'fn f() { «println!("{}", a)»; }'],
  ],
  rb: [
    ["class $C < $B\n  $$$\nend", "«class A < B\n  def f; end\nend»\nclass C; end"],
    ["def $M($$$)\n  $$$\nend", "«def f(a, b)\n  c\n  d\nend»"],
    ["$A.map { |$X| $$$ }", "«a.map { |b| b + 1 }»"],
    ["$A = \\\n  $B", "«a = 1»"],
    ["puts $stdout", "«puts $stdout»\nputs a"],
    ["rescue $E", "begin\n  a\n«rescue B\n  c»\nend"],
  ],
  css: [["color: $C;", "a { «color: red;» margin: 0; }"]],
  html: [["<b>$T</b>", "<p>«<b>a</b>»<i>b</i></p>"]],
};

describe.each(Object.entries(CASES))("%s", (extension, cases) => {
  test.each(cases)("%j", (pattern, marked) => check(extension, pattern, marked));
});

test("a pattern that does not parse is an error, even with no file to search", async () => {
  for (const lang of ["js", "ts", "py", "go", "java", "c", "cpp", "rs", "rb", "cs", "php"]) {
    for (const pattern of [
      "f($A",
      "a) + (b",
      "if (((",
      "$A +* )",
      "} f() {",
      '"open',
      "$A ==",
      "$A.",
      "this is not ) code",
    ]) {
      await expect(search({}, { pattern, lang })).rejects.toThrow("does not parse");
    }
  }
  for (const pattern of ["", " $A ", "$$$"])
    await expect(search({}, { pattern, lang: "js" })).rejects.toThrow("needs some code");
  await expect(search({}, { pattern: "f()", lang: "pyton" })).rejects.toThrow("python");
  await expect(search({}, { pattern: "a+".repeat(1001), lang: "js" })).rejects.toThrow("2000 characters");
});

test("hits have places, variables and anchored lines", async () => {
  const files = { "a.js": "é; f(1, 2, 3); f(4)\nf(\n1,\n2,\n3\n)\n" };
  const { answer, text } = await search(files, { pattern: "f($X, $$$REST)", lang: "js" });
  expect(answer.results[0]).toMatchObject({ line: 1, column: 4, endColumn: 14, variables: { X: "1", REST: "2, 3" } });
  expect(text.replace(/:\w{3}\|/g, ":#|")).toBe("a.js\n1:#|é; f(1, 2, 3); f(4)\n2:#|f(\n…\n6:#|)");
  const paged = await search(files, { pattern: "f($$$)", lang: "js", limit: 1 });
  expect(paged.text).toContain("Showing 1-1 of 3");
});

test("says what it could not search", async () => {
  const files = { "a.ts": "f(1); let = = ;", "b.tsx": "f(<b />)", "vendor/c.ts": "f(1)" };
  const notesOf = async (pattern) => (await search(files, { pattern, lang: "ts" })).answer.notes.join("\n");
  expect(await notesOf("f($A)")).toMatch(/Syntax errors may hide matches in: a.ts:1\n.*vendor\//);
  expect(await notesOf("<b />")).toContain("Not run on 1 typescript file");
  expect(await notesOf("f('a $B')")).toContain("plain text: a $B");
  expect(await notesOf("get$NAME()")).toContain("plain text: get$NAME");
});

test("a changed file is parsed again, though its size is the same", async () => {
  const [root, engine] = [makeProject(), new Engine()];
  const count = async (source) => {
    writeFiles(root, { "a.js": source });
    return (await runTool("ast_search", { pattern: "f($A)", lang: "js" }, root, engine)).answer.total;
  };
  expect([await count("f(1,2)"), await count("f(1+2)"), await count("f(1+2)")]).toEqual([0, 1, 1]);
});

describe("limits", () => {
  const nested = (depth) => `${"f(\n".repeat(depth)}1${")\n".repeat(depth)}`;
  const wide = `f(${Array.from({ length: 3000 }, (_, i) => `a${i},\n`).join("")}); 9`;
  const runaway = "f($$$, $A, $$$, $B, $$$, $C, $$$, $A, $B, $C)";

  test("a deep tree is searched, and a deeper one is named", async () => {
    const files = { "a.js": nested(4000), "b.js": nested(20_000) };
    const { answer } = await search(files, { pattern: "f($A)", lang: "js", limit: 1 });
    expect(answer.total).toBe(4000);
    expect(answer.notes).toEqual(["Skipped (nested more than 10000 levels deep): b.js"]);
  });

  test("many gaps are quick, unless variables repeat among them, which ends at a limit", async () => {
    const gaps = await search({ "a.js": wide }, { pattern: `f(${"$$$, $_, ".repeat(20)}9)`, lang: "js" });
    expect(gaps.answer).toEqual({ results: [], total: 0, notes: [] });
    const { answer } = await search({ "a.js": wide }, { pattern: runaway, lang: "js" });
    expect(answer.notes).toEqual(["Skipped (too costly to parse, or too many ways to match): a.js"]);
  });

  test("a search can be cancelled", async () => {
    const cwd = makeProject(Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`${i}.js`, wide])));
    const [cancel, tool] = [createCancelFlag(), await loadTool("ast_search")];
    setTimeout(() => requestCancel(cancel), 100);
    const running = new Engine().run(tool, { pattern: runaway, lang: "js" }, { cwd, cancel, audience: "model" });
    await expect(running).rejects.toThrow("Cancelled");
  });
});

test("the command", () => {
  const root = makeProject({ "src/a.go": 'package a\nfunc f() error { return errors.New("x") }\n' });
  const found = canopy(["ast", "errors.New($A)", join(root, "src"), "--lang", "go"]);
  expect(found).toMatchObject({ status: 0, stdout: 'a.go\n2|func f() error { return errors.New("x") }\n' });
  expect(canopy(["ast", "errors.New(", root, "--lang", "go"]).status).toBe(1);
  expect(canopy(["ast", "f()", root]).status).toBe(2);
});
