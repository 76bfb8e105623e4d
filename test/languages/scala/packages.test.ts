import { test } from "@jest/globals";
import { checkCalls, checkImports, checkInheritance } from "../../support/fixture.ts";

const LIBRARY = `
    //- shop/util/Clock.scala
    package shop.util
    class Clock
    object Clock { def now(): Int = 1 }
    //- shop/util/Timer.scala
    package shop.util
    object Timer { def now(): Int = 2; def stop(): Unit = {} }
    //- shop/package.scala
    package object shop { def open(): Unit = {} }`;

test("imports: selectors, renames, wildcards, lists and relative paths", () =>
  checkImports(`${LIBRARY}
    //- Use.scala
    package shop
    package cart
    import shop.util.{Clock => Watch} // => shop/util/Clock.scala
    import util.Timer // => shop/util/Timer.scala
    import Timer.stop // => shop/util/Timer.scala
    import util._ // => shop/util/Clock.scala, shop/util/Timer.scala
    import shop.util.Clock, util.Timer.* // => shop/util/Clock.scala, shop/util/Timer.scala
    import shop.util // => shop/util/Clock.scala, shop/util/Timer.scala
    import vendor.Clock // => external:vendor.Clock
  `));

test("only the packages of a file's clauses are open, and an import holds from its line on", () =>
  checkCalls(`${LIBRARY}
    //- Chained.scala
    package shop
    package cart
    object Chained {
      open() // => shop.open
      util.Timer.stop() // => Timer.stop
      import util.Clock._
      now() // => Clock.now
      import util.Timer.{now => _, _}
      now() // => Clock.now
      stop() // => Timer.stop
    }
    //- Below.scala
    import shop.util.Timer
    object Below { Timer.stop() } // => Timer.stop
    //- Flat.scala
    package shop.cart
    object Flat {
      open() // => none
      _root_.shop.open() // => shop.open
    }
  `));

test("classes, objects and traits inherit, and a self type is no supertype", () =>
  checkInheritance(`
    //- A.scala
    trait Shape
    object Shape
    trait Solid[T] extends Shape // => Shape
    class Base(size: Int)
    class Cube extends Base(1) with Solid[Int] with Shape // => Base, Solid, Shape
    case object Origin extends Solid[Int] with Shape // => Solid, Shape
    trait Drawn { self: Shape => def draw(): Unit } // => none
  `));
