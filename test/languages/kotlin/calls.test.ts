import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

test("receivers: delegation, outside types, results, unknown ones and shadowing", () =>
  checkCalls(`
    //- Door.kt
    import com.vendor.Bell
    class Horn { fun ring() {}; fun pop() = this }
    fun make() = Horn()
    fun wash() {}
    class Door(private val horn: Horn?) {
      fun ring() {
        horn?.ring() // => Horn.ring
        ring() // => Door.ring
      }
      fun run(bell: Bell, words: java.util.Stack<String>, horns: Array<Horn>, wash: () -> Unit) {
        bell.ring() // => none
        words.pop() // => none
        val made = make() // => make
        made.pop().ring() // => Horn.pop, Horn.ring
        horns[0].ring() // => Horn.ring
        wash() // => none
        println("a \${made.pop()}") // => Horn.pop
        bell.each(this) { it.ring() } // => ?Horn.ring, ?Door.ring
      }
    }
  `));

test("objects, companions, enums, constructors and invoke", () =>
  checkCalls(`
    //- Clock.kt
    open class Base(size: Int)
    class Clock(val hour: Int) : Base(1) { // => Base
      constructor(text: String) : this(1) // => Clock
      fun tick() { now() } // => Clock.Companion.now
      companion object {
        fun now(): Clock = Clock(1) // => Clock
        operator fun invoke(a: Int, b: Int) = Clock("") // => Clock.constructor
      }
    }
    object Registry { fun first() = Clock.now() } // => Clock.Companion.now
    enum class Colour(val code: Int) {
      RED(1); // => Colour
      fun mix() {}
    }
    fun main() {
      Registry.first().tick() // => Registry.first, Clock.tick
      Clock(1, 2).tick() // => Clock.Companion.invoke, Clock.tick
      Colour.RED.mix() // => Colour.mix
    }
  `));

test("overloads go by names, defaults, varargs, trailing lambdas and types", () =>
  checkCalls(`
    //- A.kt
    class Cat
    fun f(a: Int) {} // [int]
    fun f(a: Int, b: Int = 0) {} // [default]
    fun f(text: String) {} // [text]
    fun f(vararg cats: Cat) {} // [cats]
    fun f(a: Long = 0, then: () -> Unit) {} // [lambda]
    interface Base { fun g(a: Int = 1) }
    class Sub : Base { override fun g(a: Int) {} }
    fun run(sub: Sub, cat: Cat, other: vendor.Box<Cat>) {
      f(1) // => f[int]
      f(b = 1, a = 2) // => f[default]
      f("") // => f[text]
      f(cat, cat) // => f[cats]
      f { } // => f[lambda]
      f(1) { } // => f[lambda]
      sub.g() // => Sub.g
      f(other.get(), 1) // => f[default]
    }
  `));

test("an extension needs its import and its receiver, and yields to a member that fits", () =>
  checkCalls(`
    //- a/Pets.kt
    package a
    open class Pet { fun feed() {} }
    class Cat : Pet()
    fun Pet.feed(times: Int) {} // [times]
    fun Pet.wash() {} // [pet]
    fun Cat.wash() { feed() } // [cat]
    fun String.shout() = this
    val Pet.twin: Pet get() = this
    fun <T> List<T>.second(): T = this[1]
    //- b/Other.kt
    package b
    fun a.Cat.wash() {} // [other]
    //- c/Use.kt
    package c
    import a.*
    import a.shout as yell
    fun Cat.groom() { wash() } // => wash[cat]
    fun run(pet: Pet, cat: Cat, cats: List<Cat>, text: vendor.Text) {
      pet.feed() // => Pet.feed
      pet.feed(2) // => feed[times]
      pet.wash() // => wash[pet]
      cat.wash() // => wash[cat]
      "a".yell() // => shout
      cat.twin.feed() // => Pet.feed
      cats.second().feed() // => second, Pet.feed
      text.lines().shout() // => ?shout
    }
  `));

test("lambdas get their parameters and receivers from what they are passed to", () =>
  checkCalls(`
    //- A.kt
    class Cat { fun feed() {} }
    class Dog { fun feed() {} }
    data class Both(val cat: Cat, val dog: Dog)
    class Box<T>(val item: T)
    fun interface Keeper { fun keep(dog: Dog) }
    fun kennel(setUp: Dog.() -> Unit) {}
    class Home(val cats: List<Cat>, val dogs: Map<String, Dog>) {
      val first by lazy { Cat() }
      fun feed() {}
      fun run(both: Both) {
        cats.filter { true }.forEach { it.feed() } // => Cat.feed
        kennel { feed() } // => kennel, Dog.feed
        kennel { this@Home.feed() } // => kennel, Home.feed
        first.apply { feed() } // => Cat.feed
        first.let { kennel { it.feed() } } // => kennel, Cat.feed
        cats.map { Dog() }.first().feed() // => Dog, Dog.feed
        for ((_, dog) in dogs) dog.feed() // => Dog.feed
        val (cat, dog) = both.copy(dog = Dog())
        dog.feed() // => Dog.feed
        Box(cat).item.feed() // => Box, Cat.feed
        HashMap<String, Dog>()["a"]?.feed() // => Dog.feed
        Keeper { it.feed() } // => Dog.feed
      }
    }
  `));

test("smart casts, branches, super and operators", () =>
  checkCalls(`
    //- A.kt
    open class Pet { open fun feed() {}; operator fun plus(other: Pet) = this }
    class Cat : Pet() { override fun feed() { super.feed() } } // => Pet, Pet.feed
    class Dog : Pet() { override fun feed() {} }
    fun run(pet: Pet, any: Any, cat: Cat?) {
      if (pet is Cat) pet.feed() // => Cat.feed
      when (pet) {
        is Dog -> pet.feed() // => Dog.feed
        else -> pet.feed() // => Pet.feed
      }
      (cat ?: return).feed() // => Cat.feed
      (if (true) Cat() else Dog()).feed() // => Cat, Dog, Pet.feed
      (pet + pet).feed() // => Pet.plus, Pet.feed
      if (any !is Dog) return
      any.feed() // => Dog.feed
    }
  `));

test("only an inner class has the instance around it, and null fits a nullable number", () =>
  checkCalls(`
    //- A.kt
    fun help() {} // [top]
    fun limit(to: Int?) {} // [int]
    fun limit(to: Int, from: Int) {}
    class Outer {
      fun help() {}
      class Nested { fun f() = help() } // => help[top]
      inner class Inner { fun f() = help() } // => Outer.help
      fun g() = limit(null) // => limit[int]
    }
  `));

test("a private top-level function belongs to its file, and a property may share a function's name", () =>
  checkCalls(`
    //- A.kt
    private fun help() {}
    fun a() = help() // => A.kt:help
    //- B.kt
    private fun help() {}
    fun size(of: Int) = of
    class B(val size: Int, val onDone: () -> Unit) {
      fun b() = help() // => B.kt:help
      fun c() = size(size) // => size
      fun d() = onDone() // => B.onDone
    }
  `));
