import { expect, test } from "@jest/globals";
import { Flag } from "../../../src/native/facts/index.ts";
import { definitionOf } from "../../../src/resolve/values.ts";
import { openFiles } from "../../support/fixture.ts";

async function open(text) {
  const { codebase } = await openFiles({ "A.java": text });
  const file = codebase.snapshot.source("A.java");
  return { file, resolver: codebase.resolverFor(file) };
}

test("definitions have their docs, signatures, visibility and parameters", async () => {
  const { file } = await open(`
    /** A shop. */
    @Deprecated
    public class Shop {
      // Not a doc.
      private static final int LOW = 1, HIGH = 2;
      /** Sells. */
      @Override @Route("/")
      protected <T> T sell(T item, int... counts) throws Exception { return item; }
      Shop() {}
      interface Till { void open(); private void shut() {} }
    }`);
  const described = ["Shop", "HIGH", "sell", "open", "shut"].flatMap((name) =>
    file.declarations(name).map((each) => {
      const flags = ["public", "protected", "private", "internal", "static", "override", "decorated"];
      return [each.kind, ...flags.filter((flag) => each.is(Flag[flag])), each.rawDoc].join(" ").trim();
    }),
  );
  expect(described).toEqual([
    "class public decorated /** A shop. */",
    "constructor internal",
    "field private static",
    "method protected override decorated /** Sells. */",
    "method public",
    "method private",
  ]);
  const [sell] = file.declarations("sell");
  expect(sell.rawSignature.trim()).toBe("protected <T> T sell(T item, int... counts) throws Exception");
  expect(sell.parameters.map((each) => each.rawSignature)).toEqual(["T item", "int... counts"]);
});

test("every use of a name is a reference to its definition, and nothing else is one", async () => {
  const text = `package p.q;
    import static p.q.A.help;
    @interface Mark { int level(); }
    enum Side { LEFT }
    record Pair(int first) {}
    sealed class A permits B {
      int size;
      static void help() {}
      int size() { return 0; }
      @Mark(level = 1) void run(Side side, Object any) throws Fault {
        again: for (var step = 0; ; step++) { size = 1; continue again; }
        switch (side) { case LEFT: break; }
        Sized sized = this::size;
        if (any instanceof Pair(int one)) any = A.class;
      }
    }
    class B {} class Fault {} class Sized {}`;
  const { file, resolver } = await open(text);
  const references = file.expressions(["name", "member"]).sort((a, b) => a.start - b.start);
  for (const { name, start } of references) expect(text.slice(start, start + name.length)).toBe(name);
  const meanings = references.map(
    (each) => `${each.name}:${definitionOf(resolver.evaluator.denote(each))?.kind ?? ""}`,
  );
  expect(meanings.join(" ")).toBe(
    "p: q: A:class help:method B:class Mark:interface level:method Side:enum Object:class Fault:class step:variable size:field " +
      "side:parameter LEFT:constant Sized:class size:method any:parameter Pair:class any:parameter A:class",
  );
});
