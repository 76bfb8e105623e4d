import { testCaptures } from "./trees.ts";

describe("swift", () =>
  testCaptures("swift", [
    ["x = a + b.c(d).e()", "(call_expression) @call", ["b.c(d).e()", "b.c(d)"]],
    ["x = !a?.b!.c()", "(call_expression) @call", ["a?.b!.c()"]],
    ["x = .some(1)", "(call_expression . (_) @callee)", [".some"]],
    ["let a = f(1) { 2 }", "(call_expression) @call", ["f(1) { 2 }"]],
    ["if let a = await b.c { d }", "(await_expression) @value", ["await b.c"]],
    ["if case .a(let b) = c {}", "(if_statement (pattern) @pattern)", [".a(let b)"]],
    ["class A {\n#if os(iOS)\nvar a = 1\n#endif\n}", "(directive) @line", ["#if os(iOS)", "#endif"]],
    ['let a = "#if b"', "(line_str_text) @text", ["#if b"]],
    ["nonisolated(unsafe) let a = ()", "(tuple_expression) @value", ["()"]],
    ["func f(@A @B _ a: sending C) throws(E) { g(consume a) }", "(throws (user_type) @type)", ["E"]],
    ["func `adds two`(a: (_: Int) -> Void) { [~b] }", "(prefix_expression) @value", ["~b"]],
  ]));

describe("dart", () =>
  testCaptures("dart", [
    ["final p.A<B>? a = null;", "(program (declaration (named_type) @type))", ["p.A<B>?"]],
    ["var a = Box<B>.of(c).d();", "(constructor_invocation) @made", ["Box<B>.of(c)"]],
    ["var a = f!(1)(2);", "(method_invocation function: (_) @callee)", ["f!(1)", "f!"]],
    ["void f() { outer: for (;;) { break outer; } }", "(labeled_statement (identifier) @label)", ["outer"]],
  ]));
