import { test } from "@jest/globals";
import { checkCalls, checkImports } from "../../support/fixture.ts";

test("prepend, super, attributes and receivers", () =>
  checkCalls(`
    //- rec.rb
    module Log
      def store
        super # => Rec.store
      end
    end
    class Rec
      prepend Log
      attr_reader :size
      def store; end
      def pop; end
      def commit(other, pop)
        store # => Log.store
        size # => Rec.size
        pop # => none
        [1].pop # => none
        other.size # => ?Rec.size
        [Rec.new].each { |rec| rec.size } # => Rec, Rec.size
      end
    end
  `));

test("concerns lend class methods", () =>
  checkCalls(`
    //- named.rb
    module Named
      extend ActiveSupport::Concern
      included do
        def self.label; end
      end
      module ClassMethods
        def find; end
      end
      def self.own; end
    end
    //- item.rb
    class Item
      include Named
    end
    Item.find # => Named.ClassMethods.find
    Item.label # => Named.label
    Item.own # => ?Named.own
  `));

test("the load path", () =>
  checkImports(`
    //- lib/shop.rb
    require "shop/tax" # => lib/shop/tax.rb
    autoload :Json, "shop/json" # => lib/shop/json.rb
    //- lib/shop/tax.rb
    require "json" # => none
    require_relative "json" # => lib/shop/json.rb
    //- lib/shop/json.rb
  `));

test("constants, singletons, aliases and instance variables", () =>
  checkCalls(`
    //- shop/base.rb
    module Shop
      module Util
        module_function
        def clean; end
      end
      class Horn
        def ring; end
        alias toot ring # => Shop.Horn.ring
      end
      class Base
        class << self
          def make
            new # => Shop.Base
          end
        end
      end
    end
    //- shop/door.rb
    module Shop
      class Door < Base
        def initialize
          @horn = Horn.new # => Shop.Horn
        end
        def ring
          @horn.ring # => Shop.Horn.ring
          @horn.toot # => Shop.Horn.toot
          Util.clean # => Shop.Util.clean
          Door.make.ring # => Shop.Base.make, Shop.Door.ring
        end
      end
    end
  `));

test("cyclic ancestors end", () =>
  checkCalls(`
    //- a.rb
    class A < B
      def a; end
    end
    class B < A; end
    B.new.a # => B, A.a
  `));
