import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

test("receivers: delegation, outside types, results, unknown ones and static calls", () =>
  checkCalls(`
    //- Door.java
    import com.vendor.Bell;
    class Horn { void ring() {} static Horn make() { return null; } Horn pop() { return this; } }
    class Door {
      Horn horn;
      void ring() {
        horn.ring(); // => Horn.ring
        ring(); // => Door.ring
      }
      void run(Bell bell, java.util.Stack<String> words, Horn horns[], Horn[][] grid) {
        bell.ring(); // => none
        words.pop(); // => none
        var made = Horn.make(); // => Horn.make
        made.ring(); // => Horn.ring
        horns[0].ring(); // => Horn.ring
        grid[0][1].ring(); // => Horn.ring
        (new Horn[2][2])[0][0].ring(); // => Horn.ring
        bell.each(this, item -> item.ring()); // => ?Horn.ring, ?Door.ring
      }
    }
  `));

test("methods, variables and types have separate names, and locals hide fields", () =>
  checkCalls(`
    //- A.java
    class Cat { void feed() {} }
    class Dog { void feed() {} }
    class A {
      Cat pet;
      Dog pet() { return null; }
      void run(Object any) {
        pet.feed(); // => Cat.feed
        pet().feed(); // => A.pet, Dog.feed
        { Dog pet = null; pet.feed(); } // => Dog.feed
        if (any instanceof Dog pet) pet.feed(); // => Dog.feed
        pet.feed(); // => Cat.feed
        Dog pet = null;
        this.pet.feed(); // => Cat.feed
      }
    }
  `));

test("nested, inner, local and anonymous classes", () =>
  checkCalls(`
    //- Outer.java
    interface Greets { default void greet() {} static void help() {} }
    class Base { Base(int size) {} void greet() {} int size() { return 0; } private void help() {} }
    class Outer extends Base {
      Outer() { super(1); } // => Base.Base
      int count() { return 0; }
      void help() {}
      public void greet() {}
      class Inner implements Greets {
        void run() {
          count(); // => Outer.count
          help(); // => Outer.help
          greet(); // => Greets.greet
          Outer.this.greet(); // => Outer.greet
          Greets.super.greet(); // => Greets.greet
          Outer.super.greet(); // => Base.greet
        }
      }
      void run(Outer other) {
        class Local { void go() {} }
        new Local().go(); // => Outer.run.Local, Outer.run.Local.go
        other.new Inner().run(); // => Outer.Inner, Outer.Inner.run
        var made = new Base(
          count() // => Outer.count
        ) {
          int count() { return size(); } // => Base.size
          void stop() { help(); } // => Outer.help
        };
        made.count(); // => Outer.run.count
      }
    }
  `));

test("classes come before interfaces, and subinterfaces before what they extend", () =>
  checkCalls(`
    //- A.java
    interface Top { default void f() {} void g(); }
    interface Middle extends Top { default void f() {} }
    class Base { public void g() {} }
    abstract class Half extends Base implements Top {}
    class A extends Half implements Middle {
      void run() {
        f(); // => Middle.f
        g(); // => Base.g
      }
    }
    class B extends com.vendor.Base implements Top {
      public void g() { super.g(); } // => none
    }
  `));

test("enums", () =>
  checkCalls(`
    //- Coin.java
    enum Coin {
      SMALL(1), // => Coin.Coin[number]
      LARGE("big") {
        int worth() { return base(); } // => Coin.base
      };
      Coin(int value) {} // [number]
      Coin(String name) { this(2); } // => Coin.Coin[number]
      int worth() { return 0; }
      int base() { return 0; }
      static void run() {
        SMALL.worth(); // => Coin.worth
        for (var coin : values()) coin.worth(); // => Coin.worth
        Coin.valueOf("SMALL").worth(); // => Coin.worth
      }
    }
  `));

test("records", () =>
  checkCalls(`
    //- A.java
    import java.util.List;
    class Tag { void show() {} }
    record Item<T>(Tag tag, T load, int size) {
      Item(Tag tag) { this(tag, null, 0); } // => Item
      public int size() { return size; } // [written]
      Tag tag(int index) { return tag; } // [indexed]
    }
    record Span(Tag from, Tag... rest) {
      Span {}
    }
    class A {
      void run(Item<Tag> item, List<Span> spans, Object any) {
        item.load().show(); // => Item.load, Tag.show
        item.size(); // => Item.size[written]
        item.tag(1).show(); // => Item.tag[indexed], Tag.show
        new Span(null); // => Span.Span
        spans.get(0).rest()[0].show(); // => Span.rest, Tag.show
        spans.stream().map(Span::from).forEach(tag -> tag.show()); // => Tag.show
        if (any instanceof Span(Tag first, Tag[] rest)) first.show(); // => Tag.show
      }
    }
  `));

test("declarations within statements", () =>
  checkCalls(`
    //- A.java
    import java.util.*;
    class Fault extends Exception { void log() {} }
    class Early extends Fault { void log() {} }
    class Late extends Fault { void log() {} }
    class Lock implements AutoCloseable { void hold() {} }
    class A {
      void run(Map<String, List<Lock>> locks, Object any, boolean flag) {
        for (var entry : locks.entrySet()) for (var lock : entry.getValue()) lock.hold(); // => Lock.hold
        try (var lock = locks.get("a").get(0)) { lock.hold(); } // => Lock.hold
        catch (Early | Late fault) { fault.log(); } // => Fault.log
        switch (any) {
          case Early it -> it.log(); // => Early.log
          case Late it when flag -> it.log(); // => Late.log
          default -> {}
        }
        (flag ? (Early) any : (Late) any).log(); // => Fault.log
        if (!(any instanceof Lock held)) return;
        held.hold(); // => Lock.hold
      }
    }
  `));

test("generics: bounds, wildcards and inference", () =>
  checkCalls(`
    //- A.java
    import java.util.*;
    class Pet { void feed() {} }
    class Cat extends Pet { void purr() {} }
    class Cage<T extends Pet> { Cage(T pet) {} T open() { return null; } }
    class CatCage extends Cage<Cat> {}
    class A {
      static <T> T first(List<? extends T> all) { return null; }
      static <T> T find(Class<T> type) { return null; }
      <P extends Pet & Runnable> void run(P pet, Cage<?> any, Cage raw, CatCage cats, List<Cat> list) {
        pet.feed(); // => Pet.feed
        any.open().feed(); // => Cage.open, Pet.feed
        raw.open().feed(); // => Cage.open, Pet.feed
        cats.open().purr(); // => Cage.open, Cat.purr
        first(list).purr(); // => A.first, Cat.purr
        Arrays.asList(new Cat[0]).get(0).purr(); // => Cat.purr
        find(Cat.class).purr(); // => A.find, Cat.purr
        A.<Cat>first(null).purr(); // => A.first, Cat.purr
        new Cage<>(list.get(0)).open().purr(); // => Cage.Cage, Cage.open, Cat.purr
      }
    }
  `));

test("a lambda's parameters come from the type that is expected of it", () =>
  checkCalls(`
    //- A.java
    import java.util.*;
    import java.util.concurrent.CompletableFuture;
    import java.util.function.*;
    import static java.util.stream.Collectors.toMap;
    class Toy { void squeak() {} }
    class Cat { Toy toy() { return null; } }
    interface Visitor { boolean equals(Object other); default void reset() {} void visit(Cat cat); }
    class A {
      Visitor field = cat -> cat.toy(); // => Cat.toy
      Visitor make() { return cat -> cat.toy(); } // => Cat.toy
      void run(List<Cat> cats, CompletableFuture<Cat> later) {
        field = cat -> cat.toy(); // => Cat.toy
        field.visit(null); // => Visitor.visit
        Function<Cat, Toy> local = cat -> cat.toy(); // => Cat.toy
        Object cast = (Visitor) cat -> cat.toy(); // => Cat.toy
        cats.stream().map(Cat::toy).findFirst().ifPresent(toy -> toy.squeak()); // => Toy.squeak
        later.thenApply(cat -> cat.toy()).join().squeak(); // => Cat.toy, Toy.squeak
        Optional.of(1).map(Toy::new).get().squeak(); // => Toy.squeak
        cats.sort(Comparator.comparing(cat -> cat.toy())); // => Cat.toy
        cats.stream().collect(toMap(cat -> 1, cat -> cat.toy())).get(1).squeak(); // => Cat.toy, Toy.squeak
      }
    }
  `));
