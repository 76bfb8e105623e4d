// Cycles and generated chains end in every language, and what lies beyond a limit is possible and not lost.
import { describe, expect, test } from "@jest/globals";
import { buildGraph } from "../../src/analysis/graphs.ts";
import { openFiles } from "../support/fixture.ts";

const LINKS = 2000;

/** In a link, `@` stands for its own number and `<@` for the one before. Link 0 has the method `aim`. */
const SCRIPT = {
  start: "class T0 { aim() {} next() { return this; } }\nfunction f0() { return new T0(); }\nconst v0 = f0();",
  heir: "class T@ extends T<@ {}",
  factory: "function f@() { return f<@(); }",
  variable: "const v@ = v<@;",
  useType: "new T@().aim();",
  use: "$.aim();",
  module: ["m@", 'export * from "./m<@";', "export function aim() {}", 'import { aim } from "./m@";\naim();'],
};
const HEADERS = ["m@.h", '#include "m<@.h"', "static void aim(void) {}", '#include "m@.h"\nvoid use(void) { aim(); }'];

const LANGUAGES = {
  ts: SCRIPT,
  js: SCRIPT,
  py: {
    start: "class T0:\n  def aim(self): pass\n  def next(self): return self\ndef f0(): return T0()\nv0 = f0()",
    heir: "class T@(T<@): pass",
    factory: "def f@(): return f<@()",
    variable: "v@ = v<@",
    useType: "T@().aim()",
    use: "$.aim()",
    module: ["m@", "from m<@ import *", "def aim(): pass", "from m@ import *\naim()"],
  },
  go: {
    start: "package a\ntype T0 struct{}\nfunc (T0) aim() {}\nfunc (T0) next() T0\nfunc f0() T0\nvar v0 T0",
    heir: "type T@ struct{ *T<@ }",
    factory: "var f@ = f<@",
    variable: "var v@ = v<@",
    useType: "func use(t T@) { t.aim() }",
    use: "func use() { $.aim() }",
    module: [
      "m@/m",
      'package m\nimport p "../m<@"\ntype T = p.T',
      "package m\ntype T interface{ aim(); Aim() }",
      'package a\nimport "./m@"\nfunc use(t m.T) { t.Aim() }',
    ],
  },
  rs: {
    start: "trait T0 { fn aim(&self) {} fn next(&self) -> &dyn T0; }\nfn f0() -> &'static dyn T0 {}",
    heir: "trait T@: T<@ {}",
    factory: "use self::f<@ as f@;",
    useType: "fn run(t: &dyn T@) { t.aim() }",
    use: "fn run() { $.aim() }",
    module: ["m@", "pub use crate::m<@::*;", "pub fn aim() {}", "MODULES\nfn run() { m@::aim() }"],
  },
  java: {
    start: "class T0 { void aim() {} T0 next() {} static T0 f0() {} }",
    heir: "class T@ extends T<@ {}",
    useType: "class U { void use(T@ t) { t.aim(); } }",
    use: "class U extends T0 { void use() { $.aim(); } }",
    module: [
      "M@",
      "import static p.M<@.*;\nclass M@ extends M<@ {}",
      "class M0 { void aim() {} }",
      "class U { void use(M@ m) { m.aim(); } }",
    ],
  },
  c: {
    start: "typedef struct T0 { void (*aim)(void); struct T0 (*next)(void); } T0;\nT0 f0(void);",
    heir: "typedef T<@ T@;",
    useType: "void use(T@ t) { t.aim(); }",
    use: "void use(void) { $.aim(); }",
    module: HEADERS,
  },
  cc: {
    start: "struct T0 { void aim() {} T0 next(); };\nT0 f0();\nT0 v0;",
    heir: "struct T@ : T<@ {};",
    factory: "auto f@() { return f<@(); }",
    variable: "auto v@ = v<@;",
    useType: "void use(T@ t) { t.aim(); }",
    use: "void use() { $.aim(); }",
    module: HEADERS,
  },
  rb: {
    start: "class T0; def aim; end; def next = self; end\ndef f0 = T0.new\nv0 = f0",
    heir: "class T@ < T<@; end",
    factory: "def f@ = f<@",
    variable: "v@ = v<@",
    useType: "T@.new.aim",
    use: "$.aim",
    module: [
      "m@",
      'require_relative "m<@"\nmodule M@; include M<@; end',
      "module M0; def aim; end; end",
      "class U; include M@; def use = aim; end",
    ],
  },
};

const fill = (template: string, own: number, before = own - 1) =>
  template.replaceAll("<@", `${before}`).replaceAll("@", `${own}`);
const numbers = Array.from({ length: LINKS }, (_, index) => index + 1);

/** Builds all three graphs, and gives how sure the edges are from a file's last line to `aim`. */
async function aimsOf(files: Record<string, string>, path: string) {
  const { codebase, files: paths } = await openFiles(files);
  for (const type of ["imports", "inheritance"]) buildGraph(codebase, type, paths, {});
  const { edges, nodes } = buildGraph(codebase, "calls", [path], { possible: true });
  const lastLine = files[path].split("\n").length;
  const aims = nodes.filter(({ file, name }) => file && /aim$/i.test(name)).map(({ id }) => id);
  return edges.filter(({ lines, to }) => lines.includes(lastLine) && aims.includes(to)).map((edge) => edge.confidence);
}

describe.each(Object.entries(LANGUAGES))("%s", (extension, language) => {
  const { start, heir, factory, variable, useType, use, module } = language;
  const main = extension === "rs" ? "lib.rs" : `a.${extension}`;
  const inOneFile = (...lines: string[]) => aimsOf({ [main]: [start, ...lines].join("\n") }, main);
  const chainOf = (link: string) => numbers.map((number) => fill(link, number));

  /** Modules 1 to `count`, each of which takes from the one that `before` gives. */
  function inModules(count: number, before: (number: number) => number) {
    const [name, link, first, user] = module;
    const pathOf = (number: number) => fill(name.includes(".") ? name : `${name}.${extension}`, number);
    const own = numbers.slice(0, count);
    const declarations = [0, ...own].map((number) => `mod m${number};`).join(" ");
    const files = Object.fromEntries(own.map((number) => [pathOf(number), fill(link, number, before(number))]));
    return aimsOf({ ...files, [pathOf(0)]: first, [main]: fill(user, count).replace("MODULES", declarations) }, main);
  }

  test("a long chain of ancestors", async () =>
    expect(await inOneFile(...chainOf(heir), fill(useType, LINKS))).toHaveLength(1));

  test("a long chain of calls in one expression", async () =>
    expect(await inOneFile(use.replace("$", `f0()${".next()".repeat(LINKS)}`))).toHaveLength(1));

  for (const [kind, link, end] of [
    ["functions", factory, `f${LINKS}()`],
    ["variables", variable, `v${LINKS}`],
  ]) {
    if (!link) continue;
    test(`a long chain of ${kind}`, async () =>
      expect(await inOneFile(...chainOf(link), use.replace("$", end))).toHaveLength(1));
  }

  test("a long chain of modules", async () => expect(await inModules(LINKS, (number) => number - 1)).toHaveLength(1));

  test("cyclic inheritance", async () =>
    expect(await inOneFile(fill(heir, 1, 2), fill(heir, 2, 1), fill(useType, 2))).not.toContain("resolved"));

  test("cyclic imports", async () => expect(await inModules(2, (number) => 3 - number)).not.toContain("resolved"));
});
