import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

test("widening comes before boxing, and boxing before varargs", () =>
  checkCalls(`
    //- A.java
    class A {
      void put(int x) {} // [int]
      void put(long x) {} // [long]
      void put(Character x) {} // [box]
      void put(String x) {} // [string]
      void put(Object x) {} // [object]
      void put(int[] x) {} // [array]
      void put(int x, Object... rest) {} // [rest]
      void run(byte small, Integer boxed, int[][] grid, long[] longs) {
        put(small); // => A.put[int]
        put('c'); // => A.put[int]
        put(small * 2L); // => A.put[long]
        put(1 << 2L); // => A.put[int]
        put(boxed); // => A.put[object]
        put(boxed + 1); // => A.put[int]
        put(1.5); // => A.put[object]
        put(1 + 2 + "x" + 3); // => A.put[string]
        put(grid[0]); // => A.put[array]
        put(grid); // => A.put[object]
        put(longs); // => A.put[object]
        put(longs.length); // => A.put[int]
        put(1, 2, 3); // => A.put[rest]
      }
    }
  `));

test("the most specific of the inherited and accessible overloads wins", () =>
  checkCalls(`
    //- Base.java
    class Pet {}
    class Cat extends Pet {}
    class Base<T> {
      void add(Cat cat) {}
      void keep(T item) {}
      private void hide(Cat cat) {}
      void hide(Pet pet) {} // [open]
    }
    //- A.java
    class A extends Base<Pet> {
      void add(Pet pet) {}
      void keep(Pet pet) {}
      void run(Cat cat, Pet pet, Base<Pet> base) {
        add(cat); // => Base.add
        add(pet); // => A.add
        add(null); // => Base.add
        keep(cat); // => A.keep
        base.hide(cat); // => Base.hide[open]
      }
    }
  `));

test("lambdas and method references are told apart by their shape", () =>
  checkCalls(`
    //- A.java
    import java.util.function.*;
    class A {
      void on(Runnable task) {} // [run]
      void on(Supplier<String> task) {} // [get]
      void on(BiConsumer<String, String> task) {} // [two]
      void quiet() {}
      void pair(String a, String b) {}
      void run(String text) {
        on(() -> {}); // => A.on[run]
        on(() -> text); // => A.on[get]
        on(() -> text.trim()); // => A.on[get]
        on(() -> quiet()); // => A.on[run], A.quiet
        on((a, b) -> {}); // => A.on[two]
        on(this::quiet); // => A.on[run]
        on(this::pair); // => A.on[two]
      }
    }
  `));

test("types from outside decide only where their names do", () =>
  checkCalls(`
    //- A.java
    import com.vendor.*;
    class A extends Widget {
      void draw(Line line) {} // [line]
      void draw(Shape shape) {} // [shape]
      void log(String format, Object... values) {}
      void run(Line line, Circle circle) {
        draw(line); // => A.draw[line]
        draw(circle); // => ?A.draw[line], ?A.draw[shape]
        draw(1, 2); // => none
        log("x", circle); // => A.log
        log(Level.INFO, "x"); // => ?A.log
      }
    }
  `));
