import { errorLines, testCaptures, testTwins } from "./trees.ts";

const CALLEE = "(call_expression function: (identifier) @name)";

describe.each(["javascript", "typescript", "tsx"])("%s modules and classes", (grammar) => {
  testTwins(grammar, [
    ['import defer * as m from "./m";', 'import * as m from "./m";'],
    ['import source m from "./m.wasm";', 'import m from "./m.wasm";'],
    ['export { a } from "./a.json" with { type: "json" };', 'export { a } from "./a.json";', "import_attribute"],
    ['import a from "./a.json" assert { type: "json" };', 'import a from "./a.json" with { type: "json" };'],
    ["class A { static accessor y = 2 }", "class A { static y = 2 }"],
  ]);
  testCaptures(grammar, [
    [
      'import defer from "a"; import source, { b } from "b";',
      "(import_clause (identifier) @name)",
      ["defer", "source"],
    ],
    ["export { remove as delete };", "(export_specifier alias: (_) @name)", ["delete"]],
    ["{ accessor() } using(a); abstract(); global();", CALLEE, ["accessor", "using", "abstract", "global"]],
    ["await using a = f(), b = g();", "(using_declaration (variable_declarator name: (_) @name))", ["a", "b"]],
    ["for (using a of b) {}", "(for_in_statement left: (_) @name)", ["a"]],
  ]);
});

describe.each(["javascript", "tsx"])("%s JSX", (grammar) => {
  testTwins(
    grammar,
    [
      ["<p>Tom & Jerry && {f()} &x</p>", "<p>Tom and Jerry {f()}</p>"],
      ["<a href=\"x?a=1&b=2\" title='&' id={f()}>x</a>", "<a href=\"x\" title='t' id={f()}>x</a>"],
    ],
    ["jsx_text", "string_fragment"],
  );
  testCaptures(grammar, [['<p a="&lt;&b">&amp; & c</p>', "(html_character_reference) @it", ["&lt;", "&amp;"]]]);
});

describe.each(["typescript", "tsx"])("%s types", (grammar) => {
  testTwins(grammar, [
    ["interface Box<in out T, out U, in V> {}", "interface Box<T, U, V> {}"],
    ['export type * from "./t";\nexport function after() {}', 'export * from "./t";\nexport function after() {}'],
    ['export type * as n from "./a";', 'export * as n from "./a";'],
    [
      "interface F {\n<A>(a: A): void\n/** Two. */\n<B>(b: B, c: B): void\nin_use: boolean\n}",
      "interface F {\n<A>(a: A): void;\n/** Two. */\n<B>(b: B, c: B): void;\nin_use: boolean;\n}",
    ],
    ["class A {\na: string\n*items() {}\n}", "class A {\na: string;\n*items() {}\n}"],
    ["type A = {\na:\n| B\n| C\n}", "type A = { a: | B | C }"],
    ["class A {\na = b\n* c\n}", "class A { a = b * c }"],
    ["abstract class A { abstract override readonly a: B }", "abstract class A { abstract a: B }", "override_modifier"],
    ["class A { static [key: string]: B }", "class A { [key: string]: B }"],
    ["sql<{ a: 1 }>`select`;", "sql`select`;", "type_arguments"],
    ['load<typeof import("./m")>();', "load();", "type_arguments"],
    ['load<import("./m").T>();', "load();", "type_arguments"],
    ['declare module "m" { global { interface A {} } }', 'declare module "m" { declare global { interface A {} } }'],
    ["type A = `\\n${B}`;", "type A = `${B}`;", "escape_sequence"],
  ]);
  testCaptures(grammar, [
    ['let v: import("./t").Box<number>;', "(generic_type name: (member_expression property: (_) @name))", ["Box"]],
    ['let x: import("./m").T<string>[];', "(array_type (generic_type) @element)", ['import("./m").T<string>']],
    ['let x: keyof import("./m").T;', "(call_expression function: (import) arguments: (_ (string) @path))", ['"./m"']],
    ['export import a = require("a");', "(import_require_clause source: (_) @path)", ['"a"']],
    ["export default function (a: A): void;", "(function_signature parameters: (_) @list)", ["(a: A)"]],
    ["interface Box<out> {}", "(type_parameter name: (_) @name)", ["out"]],
    ["type A = [symbol: string, object?: B];", "(tuple_type (_ name: (_) @label))", ["symbol", "object"]],
    ["type A<type> = (type extends B ? C : D);", "(conditional_type left: (_) @name)", ["type"]],
    ["let env: typeof import.meta.env;", "(type_query (_) @value)", ["import.meta.env"]],
  ]);

  test("members on one line still need a separator", () => {
    expect(errorLines(grammar, "interface F { a: A b: B }")).toEqual([1]);
  });
});
