import { checkCalls, checkInheritance } from "../../support/fixture.ts";

test("receivers get their types from declarations, results, futures and collections", () =>
  checkCalls(`
    //- a.dart
    class Horn { void ring() {} }
    Future<Horn?> fetch() async => null;
    class Door {
      final horn = Horn(); // => Horn
      late List<Horn> spares;
      Horn get other => horn;
      void ring(Map<String, Horn> byName) async {
        horn.ring(); // => Horn.ring
        this.other.ring(); // => Horn.ring
        ring({}); // => Door.ring
        (await fetch())?.ring(); // => fetch, Horn.ring
        fetch().then((it) => it!.ring()); // => fetch, Horn.ring
        for (final it in spares) it.ring(); // => Horn.ring
        byName['a']!.ring(); // => Horn.ring
        spares.map((it) => this).first.ring({}); // => Door.ring
        print('\${horn.ring()}'); // => Horn.ring
      }
    }
  `));

test("what is outside, dynamic or shadowed makes no resolved edge", () =>
  checkCalls(`
    //- a.dart
    class Cat { void feed() {} void removeLast() {} }
    class Dog { void feed() {} }
    void wash() {}
    void day(void wash(Cat cat), Uri uri, untyped) {
      wash(Cat()); // => Cat
      uri.feed(); // => none
      [1].removeLast(); // => none
      untyped.feed(); // => ?Cat.feed, ?Dog.feed
      dynamic pet = Cat();
      pet.feed(); // => ?Cat.feed, ?Dog.feed
    }
  `));

test("unnamed, named, factory and redirecting constructors", () =>
  checkCalls(`
    //- a.dart
    Box parse() => Box(1); // => Box.Box
    class Box<T> {
      final T item;
      const Box(this.item);
      Box.of(T item) : this(item); // => Box.Box
      Box.copy(Box<T> other) : this.of(other.item); // => Box.of
      factory Box.parse() {
        return parse(); // => parse
      }
      factory Box.crate(T item) = Crate; // => Crate.Crate
      void open() {}
    }
    class Crate extends Box {
      Crate(item) : super.of(item); // => Box.of
      Crate.empty() : super(null); // => Box.Box
      void open() {
        super.open(); // => Box.open
      }
    }
    enum Size {
      small(1), // => Size.Size
      huge.twice(2); // => Size.twice
      const Size(int n);
      const Size.twice(int n);
      void show() {}
    }
    void run(Crate crate) {
      Box.parse().open(); // => Box.parse, Box.open
      const Box.of(1).open(); // => Box.of, Box.open
      new Box(crate).item.open(); // => Box.Box, Crate.open
      Box.of(crate).item.open(); // => Box.of, Crate.open
      Box<Box>.of(crate).item.open(); // => Box.of, Box.open
      Size.small.show(); // => Size.show
      Size.values.first.show(); // => Size.show
    }
  `));

test("a method with no result type is no constructor", () =>
  checkCalls(`
    //- a.dart
    abstract class Pipe {
      external Pipe(int size);
      factory Pipe.wide() => Pipe(2); // => Pipe.Pipe
      read();
      flush() {
        read(); // => Pipe.read
      }
    }
    enum Mode {
      plain(); // => Mode
      factory Mode.parse() => plain;
    }
    void run(Pipe pipe) => pipe.flush(); // => Pipe.flush
  `));

test("the last mixin wins, and a library's name comes before an inherited one", () =>
  checkCalls(`
    //- a.dart
    void log() {}
    base class Base { void save() {} void log() {} }
    base mixin Timed on Base {
      void save() {
        super.save(); // => Base.save
      }
    }
    mixin class Logged { void save() {} }
    final class Record extends Base with Timed, Logged {
      void commit() {
        save(); // => Logged.save
        log(); // => log
        this.log(); // => Base.log
      }
    }
  `));

test("supertypes", () =>
  checkInheritance(`
    //- a.dart
    sealed class Shape {}
    abstract interface class Named {}
    mixin Round on Shape {} // => Shape
    class Ball<T> extends Shape with Round implements Named {} // => Shape, Round, implements Named
    class Disc = Shape with Round; // => Shape, Round
    enum Tone implements Named { low } // => implements Named
    extension Big on Shape {} // => none
  `));

test("an extension applies where it is imported and the receiver has no such member", () =>
  checkCalls(`
    //- more.dart
    class Cat { void feed() {} }
    class Kitten extends Cat {}
    extension Care on Cat {
      void feed() {}
      void groom() {
        this.feed(); // => Cat.feed
      }
    }
    extension Young on Kitten { void groom() {} }
    extension Words on String { void shout() {} }
    extension Pick<T> on List<T> { T second() => this[1]; }
    extension type Id(int value) { void show() {} }
    //- a.dart
    import 'more.dart';
    void run(Cat cat, Kitten kitten, List<Cat> cats, Uri uri) {
      cat.feed(); // => Cat.feed
      cat.groom(); // => Care.groom
      kitten.groom(); // => Young.groom
      'a'.shout(); // => Words.shout
      uri.host.shout(); // => ?Words.shout
      cats.second().feed(); // => Pick.second, Cat.feed
      Id(1).show(); // => Id, Id.show
    }
    //- b.dart
    import 'more.dart' hide Young;
    void run(Kitten kitten) {
      kitten.groom(); // => Care.groom
    }
  `));

test("cascades and named arguments", () =>
  checkCalls(`
    //- a.dart
    class Cat { void feed([Object? food]) {} Dog friend = Dog(); }
    class Dog { void feed() {} }
    class Shop {
      final void Function(Dog)? onDog;
      Shop({void Function(Cat)? onCat, this.onDog});
    }
    void run(Dog dog) {
      final cat = Cat()
        ..feed() // => Cat.feed
        ..friend.feed() // => Dog.feed
        ..friend = (dog..feed()) // => Dog.feed
        ..feed(); // => Cat.feed
      cat.feed(); // => Cat.feed
      Shop(onDog: (it) => it.feed()); // => Shop.Shop, Dog.feed
    }
  `));

test("records, patterns and promotion", () =>
  checkCalls(`
    //- a.dart
    class Cat { void feed() {} }
    class Dog { void feed() {} late Cat rival; }
    const first = Cat();
    void run((Cat, Dog) pair, Object pet, List<Dog> dogs) {
      pair.$2.feed(); // => Dog.feed
      final (cat, dog) = pair;
      cat.feed(); // => Cat.feed
      var Dog(rival: foe) = dog;
      foe.feed(); // => Cat.feed
      if (dogs case [final one, ...]) one.feed(); // => Dog.feed
      switch (pet) {
        case first: first.feed(); // => Cat.feed
        case Cat it: it.feed(); // => Cat.feed
        case Dog(:final rival): rival.feed(); // => Cat.feed
      }
      var fed = switch (pet) { Dog() => pet.feed(), _ => null }; // => Dog.feed
      switch (pet) { case Cat() || Dog(): pet.feed(); } // => none
      if (pet is Dog && fed == null) pet.feed(); // => Dog.feed
      if (pet is! Cat) return;
      pet.feed(); // => Cat.feed
    }
  `));
