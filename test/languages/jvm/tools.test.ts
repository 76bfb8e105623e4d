import { runTool } from "../../support/canopy.ts";
import { makeProject } from "../../support/project.ts";
import { check } from "../../support/rename.ts";

const FILES = {
  "Shop.kt": `package shop
import a.B
// note
/** Sells things. */
@Entity internal data class Shop(val name: String, size: Int) {
  protected fun sell() = wrap(name)
  private companion object { const val LIMIT = 1 }
}
interface Open
private fun spare() {}
private operator fun Shop.plus(other: Shop) = this
private fun wrap(name: String) = name
fun main() {}
`,
  "Cart.scala": `package shop
import a.B
/** Holds things. */
sealed trait Cart { protected def size: Int }
private[shop] object Cart {
  private def spare(): Unit = wrap(1)
  private def wrap(size: Int): Unit = {}
  private implicit val order: Ordering[Cart] = null
  private def unapply(cart: Cart) = None
}
`,
};

test.each([
  ["Shop.kt", "classes", ["Shop", "private companion object { const val LIMIT = 1 }"]],
  ["Shop.kt", "interfaces", ["Open"]],
  ["Shop.kt", "methods", ["sell"]],
  ["Shop.kt", "functions", ["sell", "spare", "plus", "wrap", "main"]],
  ["Shop.kt", "imports", ["a.B"]],
  ["Shop.kt", "calls", ["wrap"]],
  ["Shop.kt", "comments", ["// note", "/** Sells things. */"]],
  ["Cart.scala", "classes", ["Cart"]],
  ["Cart.scala", "interfaces", ["Cart"]],
  ["Cart.scala", "methods", ["size", "spare", "wrap", "unapply"]],
  ["Cart.scala", "imports", ["import a.B"]],
  ["Cart.scala", "calls", ["wrap"]],
  ["Cart.scala", "comments", ["/** Holds things. */"]],
])("%s has the group %s", async (path, captureGroup, expected) => {
  const { answer } = await runTool("tree_sitter_capture", { path, captureGroup }, makeProject(FILES));
  expect(answer.results.map((row) => row.name ?? row.text)).toEqual(expected);
});

test("outlines have kinds, visibility and docs", async () => {
  const { answer } = await runTool("code_map", { view: "outline", paths: Object.keys(FILES) }, makeProject(FILES));
  const rows = answer.results.map(({ kind, name, visibility, doc }) => [visibility, kind, name, doc].join(" ").trim());
  expect(rows).toEqual(
    expect.arrayContaining([
      "internal class Shop Sells things.",
      "public property name",
      "protected method sell",
      "private object Companion",
      "public trait Cart Holds things.",
      "protected method size",
      "internal object Cart",
    ]),
  );
});

test("operators, implicits, extractors and main are not unused", async () => {
  const { answer } = await runTool("code_map", { view: "unused" }, makeProject(FILES));
  const names = answer.results.map(({ name }) => name);
  expect(names).toEqual(["spare", "spare", "sell", "LIMIT", "Open"]);
});

test("a property that only Java reads is not unused", async () => {
  const root = makeProject({
    "Horn.kt": "class Horn { val level = 1; val spare = 2 }",
    "Use.java": "class Use { public static void main(String[] a) { new Horn().getLevel(); } }",
  });
  const { answer } = await runTool("code_map", { view: "unused" }, root);
  expect(answer.results.map(({ name }) => name)).toEqual(["spare"]);
});

test.each([
  ["kotlin", "wrap($A)", [6]],
  ["kotlin", "private fun $F($$$A) = $B", [12]],
  ["scala", "wrap($A)", [6]],
  ["scala", "private def $F($$$A): Unit = $B", [6, 7]],
])("the %s pattern %s", async (language, pattern, lines) => {
  const { answer } = await runTool("ast_search", { pattern, lang: language }, makeProject(FILES));
  expect(answer.results.map(({ line }) => line)).toEqual(lines);
});

describe("rename", () => {
  test("a Kotlin property, with its overrides, labels and templates", () =>
    check(
      "Named.title",
      "heading",
      `
      //- A.kt
      interface Named { val «title»: String }
      data class Book(override val «title»: String) : Named
      class Other(val title: String)
      //- B.kt
      fun Book.show(other: Other) = "$«title» \${other.title}" + copy(«title» = "").«title» + Book(«title» = "")
    `,
    ));

  test("a Kotlin function, from Java and Scala too", () =>
    check(
      "Horn.ring",
      "sound",
      `
      //- Horn.kt
      class Horn { fun «ring»() {} }
      val all = listOf(Horn()).forEach(Horn::«ring»)
      //- A.java
      class A { void f(Horn horn) { horn.«ring»(); } }
      //- B.scala
      object B { new Horn().«ring»() }
    `,
    ));

  test("a Scala class, with its object, imports and patterns", () =>
    check(
      "A.scala:Clock@2",
      "Watch",
      `
      //- A.scala
      package a
      case class «Clock»(hour: Int)
      object «Clock» { def now: «Clock» = «Clock»(1) }
      //- B.scala
      import a.{«Clock» => Old}
      object B { Old.now match { case a.«Clock»(hour) => new a.«Clock»(hour) } }
    `,
    ));

  test.each([
    ["Horn.level", "volume", /spelled getLevel/],
    ["Horn.plus", "add", /gives the name plus a meaning/],
    ["Horn.ring", "when", /reserved word/],
  ])("%s to %s is refused", async (symbol, newName, reason) => {
    const root = makeProject({
      "Horn.kt": "class Horn(val level: Int) { operator fun plus(other: Horn) = this; fun ring() {} }",
      "Use.java": "class Use { int f(Horn horn) { return horn.getLevel(); } }",
    });
    await expect(runTool("rename", { symbol, newName }, root)).rejects.toThrow(reason);
  });
});

test("the callers of apply are those that call its object, or a value of its class", async () => {
  const root = makeProject({
    "A.scala": "class Rule { def apply(a: Int) = a }\nobject Make { def apply() = new Rule }",
    "B.scala": "class B(val rule: Rule) {\n  def f = rule(1)\n  def g = Make()\n}",
  });
  const linesOf = async (target) =>
    (await runTool("code_refs", { relation: "callers", targets: [target] }, root)).answer.results.map(
      ({ line }) => line,
    );
  expect([await linesOf("Rule.apply"), await linesOf("Make.apply")]).toEqual([[2], [3]]);
});
