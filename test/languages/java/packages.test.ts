import { expect, test } from "@jest/globals";
import { checkCalls, checkImports, checkInheritance } from "../../support/fixture.ts";

const LIBRARY = `
    //- anywhere/Tax.java
    package shop.money;
    public class Tax {
      public static int rate() { return 0; }
      public static class Table { public static void load() {} }
    }
    //- elsewhere/Coin.java
    package shop . money;
    public class Coin { public static void mint() {} public static int rate(int year) { return 0; } }
    //- decoy/Tax.java
    package decoy.money;
    public class Tax { public static int rate() { return 0; } }`;

test("imports load the files that declare the package, whatever their folders", () =>
  checkImports(`${LIBRARY}
    //- A.java
    import shop.money.Tax; // => anywhere/Tax.java
    import shop.money.Tax.Table; // => anywhere/Tax.java
    import shop.money.*; // => anywhere/Tax.java, elsewhere/Coin.java
    import static shop.money.Coin.mint; // => elsewhere/Coin.java
    import static decoy.money.Tax.*; // => decoy/Tax.java
    import java.util.List; // => external:java.util.List
    import module java.base; // => external:java.base
    class A {}
  `));

test("names come from single imports, then the package, then on-demand imports", () =>
  checkCalls(`${LIBRARY}
    //- A.java
    package decoy.money;
    import shop.money.*;
    import shop.money.Tax.*;
    class A {
      void run() {
        Tax.rate(); // => decoy/Tax.java:Tax.rate
        Coin.mint(); // => Coin.mint
        Table.load(); // => Tax.Table.load
        shop.money.Tax.rate(); // => anywhere/Tax.java:Tax.rate
        new shop.money.Tax.Table(); // => Tax.Table
      }
    }
    //- B.java
    package decoy.money;
    import shop.money.Tax;
    import com.vendor.Coin;
    import static shop.money.Tax.rate;
    import static shop.money.Coin.rate;
    import static shop.money.Coin.*;
    class B {
      void run() {
        Tax.rate(); // => anywhere/Tax.java:Tax.rate
        Coin.mint(); // => none
        rate(); // => anywhere/Tax.java:Tax.rate
        rate(1); // => Coin.rate
        mint(); // => Coin.mint
      }
    }
  `));

test("of twins in several modules, the nearest is meant", () =>
  checkCalls(`
    //- one/src/main/java/p/Util.java
    package p;
    class Util { static void go() {} }
    //- two/src/main/java/p/Util.java
    package p;
    class Util { static void go() {} }
    //- two/src/test/java/p/Use.java
    package p;
    class Use { void run() { Util.go(); } } // => two/src/main/java/p/Util.java:Util.go
  `));

test("a project that declares the standard types is its own library", () =>
  checkCalls(`
    //- java/lang/Object.java
    package java.lang;
    public class Object { public int hashCode() { return 0; } }
    //- java/lang/String.java
    package java.lang;
    public class String { public int length() { return 0; } }
    //- A.java
    class A {
      void run(String text) {
        hashCode(); // => Object.hashCode
        text.length(); // => String.length
        ("a" + 1).length(); // => String.length
      }
    }
  `));

test("supertypes, which a type's own members do not hide", () =>
  checkInheritance(`
    //- a/Shape.java
    package a;
    public interface Shape { interface Builder {} }
    //- a/All.java
    package a;
    interface Solid extends Shape {} // => Shape
    class Box<T> implements Solid, Comparable<T> { // => implements Solid
      static class Solid {}
      static class Maker implements Builder {} // => implements Shape.Builder
    }
    class Crate extends Box<String> {} // => Box
    record Dot() implements a.Shape {} // => implements Shape
    enum Side implements Shape {} // => implements Shape
  `));

test("cycles of imports, supertypes and bounds end", () =>
  checkCalls(`
    //- A.java
    package p;
    import static p.B.*;
    class A extends B { void a() { b(); missing(); } } // => B.b
    //- B.java
    package p;
    import static p.A.*;
    class B extends A { void b() {} <T extends U, U extends T> void f(T t) { t.a(); } } // => ?A.a
  `));

test("very long chains end", async () => {
  const classes = Array.from({ length: 2000 }, (_, n) => `class C${n} extends C${n + 1} {}`).join("\n");
  const { graph } = await checkCalls(`//- A.java
${classes}
class A {
  A next() { return this; }
  void take(String text) {} // [text]
  void take(int number) {}
  void run(C0 first) {
    first.toString();
    next()${"\n.next()".repeat(2000)};
    take(1${"\n+ 1".repeat(2000)} + "");
    take(""); // => A.take[text]
  }
}`);
  expect(graph.metadata.totalFiles).toBe(1);
});
