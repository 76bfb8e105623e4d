import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

test("receivers: delegation, outside types, results, unknown ones and shadowing", () =>
  checkCalls(`
    //- Door.scala
    import com.vendor.Bell
    class Horn { def ring(): Unit = {}; def pop = this; def +(other: Horn): Horn = this }
    class Door(horn: Horn) {
      def make() = new Horn
      def wash(): Unit = {}
      def ring(): Unit = {
        horn.ring() // => Horn.ring
        ring() // => Door.ring
      }
      def run(bell: Bell, words: java.util.Stack[String], horns: Array[Horn], wash: () => Unit): Unit = {
        bell.ring() // => none
        words.pop() // => none
        val made = make() // => Door.make
        made.pop.ring() // => Horn.pop, Horn.ring
        (made + made).ring() // => Horn.+, Horn.ring
        horns(0).ring() // => Horn.ring
        wash() // => none
        bell.each(this)(item => item.ring()) // => ?Horn.ring, ?Door.ring
      }
    }
  `));

test("companions, apply, constructors and case classes", () =>
  checkCalls(`
    //- Clock.scala
    class Base(size: Int)
    class Clock(val hour: Int) extends Base(1) { // => Base
      def this(text: String) = this(1) // => Clock
      def tick(): Unit = Clock.now // => Clock.now
      def apply(at: Int): Clock = this // [instance]
    }
    object Clock {
      def now: Clock = new Clock("") // => Clock.this
      def apply(): Clock = now // [object]
    }
    case class Alarm(clock: Clock, loud: Boolean = false)
    object Alarm { def apply(hour: Int): Alarm = ??? }
    object Main {
      val clock = Clock() // => Clock.apply[object]
      clock(1).tick() // => Clock.apply[instance], Clock.tick
      clock(1) = 2 // => none
      Alarm(clock).clock.tick() // => Alarm, Clock.tick
      Alarm(1).copy(loud = true).clock.tick() // => Alarm.apply, Clock.tick
    }
  `));

test("overloads go by names, defaults, lists of arguments and types", () =>
  checkCalls(`
    //- A.scala
    class Cat { def feed(): Unit = {} }
    object A {
      def f(a: Int, b: Int = 0): Unit = {} // [default]
      def f(text: String): Unit = {} // [text]
      def f(cats: Cat*): Unit = {} // [cats]
      def fold[T](start: T)(step: T => T)(implicit cat: Cat): T = start
      def run(cat: Cat): Unit = {
        f(b = 1, a = 2) // => A.f[default]
        f("") // => A.f[text]
        f(cat, cat) // => A.f[cats]
        fold(cat) { c => c }.feed() // => A.fold, Cat.feed
      }
    }
  `));

test("a later trait comes first, and a self type lends its members", () =>
  checkCalls(`
    //- A.scala
    trait Base { def store(): Unit = {} }
    trait Logged extends Base { override def store(): Unit = super.store() } // => Base.store
    trait Cached extends Base { override def store(): Unit = {} }
    class Rec extends Base with Logged with Cached { def commit(): Unit = store() } // => Cached.store
    trait Audit { self: Logged =>
      def audit(): Unit = self.store() // => Logged.store
    }
    trait Store { self =>
      def put(): Unit
      def twice = new Store { def put(): Unit = self.put() } // => Store, Store.put
    }
    class Sized(count: Int)(implicit limit: Int) { def size: Int = 1 }
    object Make {
      def size: Int = 2
      class Small extends Sized(size)(1) with Cached { store() } // => Sized, Make.size, Cached.store
      val made = new Sized(size) with Logged { store() } // => Sized, Make.size, Logged.store
    }
  `));

test("lambdas, placeholders, patterns and generators get their types", () =>
  checkCalls(`
    //- A.scala
    class Cat { def feed(): Unit = {} }
    class Dog { def feed(): Unit = {} }
    case class Both(cat: Cat, dog: Dog)
    object A {
      def run(cats: List[Cat], dogs: Map[String, Dog], maybe: Option[Dog], any: Any): Unit = {
        cats.foreach(_.feed()) // => Cat.feed
        cats.map(cat => new Dog).head.feed() // => Dog, Dog.feed
        dogs.foreach { case (_, dog) => dog.feed() } // => Dog.feed
        for (cat <- cats; dog <- maybe) dog.feed() // => Dog.feed
        maybe match {
          case Some(dog) => dog.feed() // => Dog.feed
          case None =>
        }
        any match {
          case Both(cat, _) => cat.feed() // => Cat.feed
          case dog: Dog => dog.feed() // => Dog.feed
        }
      }
    }
  `));

test("an implicit class or conversion gives members only where it is in reach", () =>
  checkCalls(`
    //- Syntax.scala
    package a
    class Cat
    class Purring(cat: Cat) { def purr(): Unit = {} }
    object Cat { implicit def purring(cat: Cat): Purring = new Purring(cat) }
    object Syntax { implicit class Loud(text: String) { def shout: String = text } }
    //- Use.scala
    package a
    object Use {
      def before = "a".shout // => ?Syntax.Loud.shout
      import Syntax._
      def after = "a".shout // => Syntax.Loud.shout
      def run(cat: Cat) = cat.purr() // => Purring.purr
    }
  `));

test("Scala 3: top-level functions, extensions, enums, givens and creation without new", () =>
  checkCalls(`
    //- Shapes.scala
    package shapes
    class Circle(val radius: Int):
      def area: Int = radius
    extension (circle: Circle)
      def grown: Circle = Circle(circle.area) // => Circle, Circle.area
      def doubled: Circle = circle.grown // => grown
    enum Colour:
      case Red
      case Mixed(parts: Int)
      def hex: String = ""
    trait Show:
      def show(): String
    given plain: Show with
      def show(): String = ""
    def unit = Circle(1)
    //- Use.scala
    import shapes.*
    def run(circles: List[Circle]) =
      unit.doubled.area // => unit, doubled, Circle.area
      Colour.Red.hex // => Colour.hex
      Colour.Mixed(2).hex // => Colour.Mixed, Colour.hex
      plain.show() // => plain.show
      circles.map: circle =>
        circle.area // => Circle.area
  `));
