import { checkCalls } from "../../support/fixture.ts";

const check = (code: string) =>
  checkCalls(`//- a.php\n<?php\nclass Horn { function ring() {} }\nclass Bell { function ring() {} }\n${code}\n`);

test("declared types give receivers theirs", () =>
  check(`
    function make(): ?Horn {}
    class Door {
      private Horn $horn;
      static Bell $spare;
      function __construct(private readonly Bell $bell, Horn ...$more) {
        foreach ($more as $each) $each->ring(); // => Horn.ring
      }
      function ring(Horn|Bell|false $either, PDO $far, $any) {
        $this->horn->ring(); // => Horn.ring
        $this->bell?->ring(); // => Bell.ring
        self::$spare->ring(); // => Bell.ring
        make()->ring(); // => make, Horn.ring
        $either->ring(); // => Horn.ring, Bell.ring
        $far->ring(); // => none
        $any->ring(); // => ?Horn.ring, ?Bell.ring, ?Door.ring
      }
    }`));

test("a variable holds what was last assigned, in its own function", () =>
  check(`
    $outer = new Horn;
    function wash() {}
    function f(Horn $x, $wash) {
      $wash(); // => none
      $outer->ring(); // => ?Horn.ring, ?Bell.ring
      $x = new Bell();
      $x->ring(); // => Bell.ring
      $arrow = fn() => $x->ring(); // => Bell.ring
      $closure = function () use ($x) { $x->ring(); }; // => Bell.ring
      [$a, $b] = [new Horn, new Bell];
      $b->ring(); // => Bell.ring
      if ($wash) $x = $a;
      $x->ring(); // => Bell.ring, Horn.ring
    }`));

test("a property with no type holds what is assigned, and a method of its name is another member", () =>
  check(`
    class Door {
      private $horn;
      function __construct(Horn $horn) { $this->horn = $horn; $this->late = new Bell; }
      function horn() {
        $this->horn->ring(); // => Horn.ring
        $this->late->ring(); // => Bell.ring
        $this->horn(); // => Door.horn
        ($this->horn)(); // => none
        $reference = $this->horn(...); // => none
      }
    }`));

test("self, static and parent", () =>
  check(`
    trait Loud { function run() {} }
    class Base {
      function __construct() {}
      static function make(): static { return new static(); } // => Base.__construct
      function same(): self {}
      function run() {}
    }
    class Sub extends Base {
      use Loud;
      function go() {
        parent::run(); // => Base.run
        parent::__construct(); // => Base.__construct
        self::run(); // => Loud.run
        static::go(); // => Sub.go
        new self; // => Sub
      }
    }
    Sub::make()->go(); // => Base.make, Sub.go
    $name = Sub::class;
    $name::make(); // => Base.make`));

test("traits: the class wins, insteadof chooses, as renames, and an abstract method yields", () =>
  check(`
    trait A { function talk() {} function own() {} abstract function need(); }
    trait B { function talk() {} function hum() {} }
    class Base { function need() {} }
    class Mouth extends Base {
      use A, B { B::talk insteadof A; A::talk as whisper; hum as protected sing; }
      function own() {
        $this->talk(); // => B.talk
        $this->whisper(); // => A.talk
        $this->sing(); // => B.hum
        $this->own(); // => Mouth.own
        $this->need(); // => Base.need
      }
    }`));

test("instanceof narrows, and catch declares", () =>
  check(`
    function f($x, $y, $z) {
      if ($x instanceof Horn) $x->ring(); // => Horn.ring
      if (!$y instanceof Bell) { throw new Exception(); }
      $y->ring(); // => Bell.ring
      assert($z instanceof Horn);
      $z->ring(); // => Horn.ring
      try {} catch (Bell $e) { $e->ring(); } // => Bell.ring
    }`));

test("PHPDoc types, also in arrays and array functions", () =>
  check(`
    class Door {
      /** @var array<string, Horn> */
      private array $horns = [];
      /** @param list<Bell> $bells */
      function __construct(private array $bells) {}
      /**
       * @param Horn | null $horn the horn
       * @return array{Horn, Bell}
       */
      function f($horn, $any): array {
        $horn->ring(); // => Horn.ring
        $this->horns['a']->ring(); // => Horn.ring
        foreach ($this->bells as $key => $bell) $bell->ring(); // => Bell.ring
        array_pop($this->bells)->ring(); // => Bell.ring
        array_map(fn($each) => $each->ring(), $this->horns); // => Horn.ring
        $this->f()[1]->ring(); // => Door.f, Bell.ring
        /** @var Bell $item */
        foreach ($any as $item) $item->ring(); // => Bell.ring
        /** @var Horn */
        $got = $any->get();
        $got->ring(); // => Horn.ring
      }
    }`));

test("templates, class-string, inherited docs and magic members", () =>
  check(`
    /** @template T */
    interface Source { /** @return T */ function get(); }
    /** @implements Source<Bell> */
    class Bells implements Source { function get() { return unserialize($this->x); } }
    /**
     * @method static Horn horn(int $n = 1)
     * @property-read Bell $bell
     * @mixin Bells
     */
    class Box {
      /**
       * @template T
       * @param class-string<T> $name
       * @return T
       */
      function make(string $name): object {}
    }
    function f(Box $box, Bells $bells) {
      $bells->get()->ring(); // => Bells.get, Bell.ring
      $box->make(Horn::class)->ring(); // => Box.make, Horn.ring
      Box::horn()->ring(); // => Box.horn, Horn.ring
      $box->bell->ring(); // => Bell.ring
      $box->get(); // => Bells.get
    }`));

test("enums, anonymous classes and __invoke", () =>
  check(`
    enum Suit: int { case Red = 1; function paint() {} }
    class Job { function __invoke() {} }
    Suit::Red->paint(); // => Suit.paint
    Suit::from(1)->paint(); // => Suit.paint
    (new class extends Horn {})->ring(); // => Horn.ring
    function run(Job $job) { $job(); } // => Job.__invoke`));

test("cycles end", () =>
  check(`
    /** @mixin B */ class A extends B { use T; }
    /** @mixin A */ class B extends A {}
    trait T { use T { x as y; y as x; } }
    function f(A $a) { $a->ring(); } // => ?Horn.ring, ?Bell.ring`));
