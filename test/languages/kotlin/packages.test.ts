import { test } from "@jest/globals";
import { checkImports, checkInheritance } from "../../support/fixture.ts";

test("an import leads to the files that declare the name, whatever their folders", () =>
  checkImports(`
    //- x/Things.kt
    package a.b
    class Horn { companion object { fun make() {} } }
    fun ring(a: Int) {}
    typealias Horns = List<Horn>
    //- y/More.kt
    package a.b
    fun ring(a: String) {}
    val level = 1
    //- Use.kt
    import a.b.Horn // => x/Things.kt
    import a.b.Horn.Companion.make // => x/Things.kt
    import a.b.Horns as Many // => x/Things.kt
    import a.b.ring // => x/Things.kt, y/More.kt
    import a.b.level // => y/More.kt
    import a.b.* // => x/Things.kt, y/More.kt
    import vendor.Horn as Other // => external:vendor.Horn
  `));

test("classes inherit and interfaces are implemented, however they are written", () =>
  checkInheritance(`
    //- A.kt
    interface Shape { interface Flat }
    interface Solid : Shape // => Shape
    open class Base<T>
    class Cube : Solid, Base<Int>() // => implements Solid, Base
    class Late : Base<Int>, Shape.Flat { constructor() : super() } // => Base, implements Shape.Flat
    class Wrapper(inner: Shape) : Shape by inner { fun f() {} } // => implements Shape
    object Origin : Shape // => implements Shape
  `));
