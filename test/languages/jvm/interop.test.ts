import { expect, test } from "@jest/globals";
import { runTool } from "../../support/canopy.ts";
import { checkCalls, checkImports, checkInheritance, filesOf } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

const KOTLIN = `
    //- k/horns.kt
    package k
    class Horn @JvmOverloads constructor(var level: Int, val isLoud: Boolean = false) {
      val twin: Horn get() = this
      fun ring() {}
      companion object { @JvmStatic fun make() = Horn(1) }
    }
    object Shelf { fun first() = Horn(1) }
    fun loudest() = Horn(9)
    fun Horn.mute(times: Int) {}
    //- k/Named.kt
    @file:JvmName("Tools")
    package k
    fun polish() {}`;

const SCALA = `
    //- s/Bell.scala
    package s
    class Bell(val size: Int) { def twin: Bell = this; def toll(a: Int)(b: Int): Unit = {} }
    object Bell { def make(): Bell = new Bell(1) }`;

const JAVA = `
    //- j/Door.java
    package j;
    public class Door {
      private Door next;
      public Door() {} // [plain]
      public Door(String name) {} // [named]
      public Door getNext() { return next; }
      public void setNext(Door door) {}
      public static Door make() { return null; }
      public void open(int times) {} // [int]
      public void open(String how) {} // [text]
      public void each(java.util.function.Consumer<Door> action) {}
    }`;

const FROM_JAVA = `${KOTLIN}${SCALA}
    //- Use.java
    import k.*;
    import s.Bell;
    class Use {
      void run() {
        new Horn(1).getTwin().ring(); // => Horn, Horn.twin, Horn.ring
        Horn.make().setLevel(2); // => Horn.Companion.make, Horn.level
        Horn.Companion.make().isLoud(); // => Horn.Companion.make, Horn.isLoud
        Shelf.INSTANCE.first().ring(); // => Shelf.first, Horn.ring
        HornsKt.mute(HornsKt.loudest(), 1); // => mute, loudest
        Tools.polish(); // => polish
        NamedKt.polish(); // => none
        Bell.make().twin().toll(1, 2); // => Bell.make, Bell.twin, Bell.toll
        s.Bell$.MODULE$.make().size(); // => Bell.make, Bell.size
      }
    }
`;

const FROM_KOTLIN = `${JAVA}${SCALA}
    //- Use.kt
    import j.Door
    fun run(door: Door) {
      Door("a").next.open(1) // => Door.Door[named], Door.getNext, Door.open[int]
      door.next = Door.make() // => Door.setNext, Door.make
      door.each { it.open("a") } // => Door.each, Door.open[text]
      s.Bell.make().twin() // => Bell.make, Bell.twin
    }
`;

test("Java calls Kotlin and Scala by their compiled names", () => checkCalls(FROM_JAVA));

test("Kotlin calls Java and Scala, and its properties are Java's accessors", () => checkCalls(FROM_KOTLIN));

test("Scala calls Java and Kotlin, with or without parentheses", () =>
  checkCalls(`${JAVA}${KOTLIN}
    //- Use.scala
    import j.Door
    object Use {
      new Door().getNext.open(1) // => Door.Door[plain], Door.getNext, Door.open[int]
      Door.make.each(_.open("a")) // => Door.make, Door.each, Door.open[text]
      k.Horn.make().getTwin().ring() // => Horn.Companion.make, Horn.twin, Horn.ring
      k.HornsKt.loudest().ring() // => loudest, Horn.ring
    }
  `));

test.each([
  [FROM_JAVA, "Horn.twin", "getTwin()"],
  [FROM_JAVA, "Horn.level", "setLevel(2)"],
  [FROM_KOTLIN, "Door.getNext", ".next.open"],
  [FROM_KOTLIN, "Door.setNext", "door.next ="],
])("callers are found under another language's spelling %#", async (fixture, target, text) => {
  const root = makeProject(filesOf(fixture));
  const { answer } = await runTool("code_refs", { relation: "callers", targets: [target] }, root);
  expect(answer.results).toEqual([
    expect.objectContaining({ confidence: "resolved", text: expect.stringContaining(text) }),
  ]);
});

test("Java's import of a file's class leads to that file", () =>
  checkImports(`${KOTLIN}
    //- Use.java
    import k.HornsKt; // => k/horns.kt
    import static k.Tools.polish; // => k/Named.kt
    import k.Shelf; // => k/horns.kt
  `));

test("types inherit across the languages", () =>
  checkInheritance(`
    //- A.java
    interface A {}
    class D extends C {} // => C
    //- B.kt
    open class B : A // => implements A
    //- C.scala
    class C extends B // => B
  `));

test("cycles of supertypes, aliases, imports and inferred types end", () =>
  checkCalls(`
    //- A.kt
    package k
    open class A : B() { fun a() = b() } // => B, B.b
    open class B : A() { fun b() = a() } // => A, A.a
    typealias C = D
    typealias D = C
    val x = y
    val y = x
    fun run(c: C) = c.a() + x.a() // => ?A.a
    //- S.scala
    package s
    object P { export Q._; import Q._; def p = q } // => Q.q
    object Q { export P._; import P._; def q = p.missing(other) } // => P.p
    trait T { self: U => def t = u } // => U.u
    trait U { self: T => def u = t } // => T.t
  `));
