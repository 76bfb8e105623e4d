import { testCaptures, testTwins } from "./trees.ts";

describe("python", () => {
  testTwins("python", [
    ["def f[T = int](x: T): ...", "def f[T](x: T): ...", "default_type"],
    ["class A[T: B = C, *Ts = *tuple[int], **P = [int]]: ...", "class A[T: B, *Ts, **P]: ...", "default_type"],
    ["type A[T = int] = list[T]", "type A[T] = list[T]", "default_type"],
  ]);
});

describe("go", () => {
  const inFunction = (statement: string) => `package p\nfunc f() { ${statement} }`;
  testCaptures("go", [
    [inFunction("p := new(1+2)"), "(call_expression arguments: (_ (binary_expression) @value))", ["1+2"]],
    [inFunction("p := new(g(x))"), "(call_expression function: (identifier) @name)", ["new", "g"]],
    [inFunction("p := new(T{})"), "(composite_literal type: (_) @type)", ["T"]],
    [
      inFunction("p, q := new(T), new(a.B)"),
      "(argument_list [(type_identifier) (qualified_type)] @type)",
      ["T", "a.B"],
    ],
  ]);
});

describe("rust", () => {
  testTwins("rust", [
    ['unsafe extern "C" { pub safe fn f(); }', 'extern "C" { pub unsafe fn f(); }'],
    ['unsafe extern "C" { safe static A: u8; unsafe static B: u8; }', 'extern "C" { static A: u8; static B: u8; }'],
    ['extern "C" { pub type Opaque; }', 'extern "C" { type Opaque; }', "visibility_modifier"],
    ["struct A where B: C;", "struct A;", "where_clause"],
    ["fn f(A { #[cfg(a)] x, .. }: A) {}", "fn f(A { x, .. }: A) {}", "attribute_item"],
  ]);
  testCaptures("rust", [
    ["fn f() { safe(); raw(); }", "(call_expression function: (_) @name)", ["safe", "raw"]],
    ["fn f() { g(&raw[..], &raw const a); }", "(reference_expression value: (_) @value)", ["raw[..]", "a"]],
    ["fn f() { let raw @ A = a; }", "(captured_pattern . (_) @name)", ["raw"]],
    ['fn f() { str!["a"]; }', "(macro_invocation macro: (_) @name)", ["str"]],
    ["fn f() where (): A {}", "(where_predicate left: (_) @type)", ["()"]],
    ["macro_rules! m { ($) => { ~ }; }", "(macro_rule) @rule", ["($) => { ~ }"]],
  ]);
});

describe("java", () => {
  const inSwitch = (label: string) => `class A { void f() { switch (o) { case ${label} -> g(); } } }`;
  testTwins("java", [
    ["import module java.base;", "import java.base;"],
    [inSwitch("final Circle c"), inSwitch("Circle c")],
    ["class A { void f(String @Nullable ... a) {} }", "class A { void f(String... a) {} }", "marker_annotation"],
  ]);
  testCaptures("java", [
    ["import module.a.B;", "(import_declaration (_) @name)", ["module.a.B"]],
    ["class A { A() { check(); super(1); } }", "(explicit_constructor_invocation) @call", ["super(1);"]],
    [inSwitch("Circle _, Square _"), "(type_pattern (type_identifier) @type)", ["Circle", "Square"]],
    [inSwitch("Shape.Circle(var r)"), "(record_pattern (scoped_type_identifier) @type)", ["Shape.Circle"]],
  ]);
});

describe("css", () => {
  testTwins("css", [["a { background: url(../img/x.svg) 0 0; }", "a { background: url(img/x.svg) 0 0; }"]]);
});
