import { errorLines, testCaptures, testTwins } from "./trees.ts";

describe("kotlin", () => {
  testTwins(
    "kotlin",
    [
      ["class A { fun f() {} }", "class A {\n  fun f() {}\n}"],
      ["fun f() {\n  for (a in b)\n    g(a)\n}", "fun f() { for (a in b) g(a) }"],
      ["fun f() {\n  a()\n  /* b */ c()\n}", "fun f() { a(); c() }"],
      ["val a = b\n  // c\n  .d()", "val a = b.d()"],
      ["fun f() {\n  try {}\n  catch (a: A) {}\n  finally {}\n}", "fun f() { try {} catch (a: A) {} finally {} }"],
      ["var a = 1\n  private set", "var a = 1; private set"],
      ["class A\n@B(1) constructor()", "class A @B(1) constructor()"],
      ["class A<B, C,>", "class A<B, C>"],
    ],
    ["line_comment", "block_comment"],
  );
  testCaptures("kotlin", [
    ["val a = !b.c()", "(unary_expression argument: (_) @operand)", ["b.c()"]],
    ["val a = f<B>(c) { d }", "(call_expression) @call", ["f<B>(c) { d }"]],
    ["class A : B by c { fun f() {} }", "(class_body) @body", ["{ fun f() {} }"]],
    ["@A(1) data class B(val c: C)", "(class_declaration name: (_) @name)", ["B"]],
    ["val a: @B () -> C = d", "(function_type) @type", ["@B () -> C"]],
    ['val a = "$b ${c} $ d"', "(interpolation (identifier) @name)", ["b", "c"]],
    ['val a = """"$b""""', "(interpolation (identifier) @name)", ["b"]],
    ["fun f() {\n  val a = 1\n  get(a)\n  open(a)\n}", "(call_expression . (_) @name)", ["get", "open"]],
    ["val a = when {\n  !inside -> 1\n}", "(unary_expression argument: (_) @name)", ["inside"]],
    ["val a = when (b) { is C if d -> 1 }", "(when_entry guard: (_) @guard)", ["d"]],
  ]);

  test("a file that ends in an annotation is an error, and its parse ends", () =>
    expect(errorLines("kotlin", "class A\n@B")).not.toEqual([]));
});

describe("scala", () => {
  testTwins("scala", [["val a = b\n  && c", "val a = b && c"]]);
  testCaptures("scala", [
    ["val a = new B(c) with D { def f = 1 }", "(instance_expression (type_identifier) @type)", ["B", "D"]],
    ["class A extends B(c)(d) with E", "(extends_clause (type_identifier) @type)", ["B", "E"]],
    ["def f = {\n  a\n  -b\n}", "(prefix_expression) @negation", ["-b"]],
  ]);
});
