import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

const PARTS = `
    //- parts.rb
    class A
      def f; end
    end
    class B
      def f; end
    end
    //- use.rb`;

const check = (code: string) => checkCalls(PARTS + code);

test("a name is a method until a local of that name is assigned", () =>
  check(`
    def size; end
    def use
      size # => size
      size = 1
      size # => none
      size() # => size
      [1].each { size } # => none
    end
  `));

test("constants come from the modules around, then from ancestors, then from the top", () =>
  check(`
    class Base
      class A; end
      class B; end
    end
    module Shop
      class A; end
      class Door < Base
        A.new # => Shop.A
        B.new # => Base.B
        ::B.new # => B
      end
    end
    class Shop::Flat
      A.new # => A
    end
  `));

test("new runs the class's own initialize, a prepended one, or the class's own new", () =>
  check(`
    class Plain
      def initialize; end
    end
    module Timed
      def initialize
        super # => Wrapped.initialize
      end
    end
    class Wrapped
      prepend Timed
      def initialize; end
    end
    class Cached
      def self.new; end
    end
    Plain.new # => Plain.initialize
    Wrapped.new # => Timed.initialize
    Cached.new # => Cached.new
  `));

test("macros define methods", () =>
  check(`
    Point = Struct.new(:x) do
      def norm
        x # => Point.x
      end
    end
    class Shop
      attr_reader :part
      delegate :open, to: :part
      def_delegators :@part, :shut
      define_method(:made) { part } # => Shop.part
      alias_method :piece, :part
      def initialize
        @part = B.new
        open # => Shop.open
        shut # => Shop.shut
        made # => Shop.made
        piece.f # => Shop.piece, B.f
        send(:made) # => Shop.made
      end
    end
  `));

test("every kind of assignment calls the setter", () =>
  check(`
    class Shop
      attr_accessor :size
      def use
        self.size = 1 # => Shop.size=
        self.size += 1 # => Shop.size, Shop.size=
        self.size ||= 1 # => Shop.size, Shop.size=
        old, self.size = 1, 2 # => Shop.size=
      end
    end
  `));

test("results, blocks and yields", () =>
  check(`
    def pick(flag)
      return A.new if flag
      raise "no" unless flag
      B.new
    end
    def each_pair
      yield A.new, B.new
    end
    pick(1).f # => pick, A.f, B.f
    each_pair { |a, b| b.f } # => each_pair, B.f
    all = [A.new]
    all.map { B.new }.first.f # => B, B.f
    all.first.tap { |a| a.f } # => A.f
    table = { b: B.new }
    table.each { |key, b| b.f } # => B.f
    table[:b].f # => B.f
  `));

test("tests of a class narrow", () =>
  check(`
    def use(x, y)
      x.f if x.is_a?(A) # => A.f
      case x
      when B then x.f # => B.f
      end
      return unless A === y
      y.f # => A.f
    rescue B => error
      error.f # => B.f
    end
  `));

test("self is unknown where a block is run on another object", () =>
  check(`
    class A
      def use(other)
        other.instance_eval { f } # => ?A.f, ?B.f
      end
    end
  `));

test("core classes take the project's methods and mixins", () =>
  check(`
    class String
      def shout; end
    end
    module Tryable
      def try; end
    end
    class Object
      include Tryable
    end
    "a".shout # => String.shout
    A.new.try # => A, Tryable.try
  `));

test.each([
  'RUBY_VERSION >= "2.7"',
  "Process.respond_to?(:clock_gettime)",
  "defined?(Process::CLOCK_MONOTONIC)",
  "String.method_defined?(:b)",
])("what is defined unless %s is only possible", (condition) =>
  checkCalls(`
    //- a.rb
    class Clock
      if ${condition}
        def now; end # [new]
      else
        def now; end # [old]
      end
      def use
        now # => Clock.now[new], ?Clock.now[old]
      end
    end
  `),
);

test("so is what another engine defines, and all twins where nothing tells", () =>
  checkCalls(`
    //- a.rb
    class Clock
      if RUBY_ENGINE == "jruby"
        def now; end # [old]
      else
        def now; end # [new]
      end
      if ENV["FAST"]
        def tick; end # [fast]
      else
        def tick; end # [slow]
      end
      def use
        now # => Clock.now[new], ?Clock.now[old]
        tick # => ?Clock.tick[fast], ?Clock.tick[slow]
      end
    end
  `));

test("a superclass that is one of several proves no inherited method", () =>
  check(`
    Base = ENV["A"] ? A : B
    class Child < Base
      def f
        super # => ?A.f, ?B.f, ?Child.f
      end
    end
    class Other < Base
      def use
        f # => ?A.f, ?B.f, ?Child.f
      end
    end
  `));
