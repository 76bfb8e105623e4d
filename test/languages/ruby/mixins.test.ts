import { expect, test } from "@jest/globals";
import { runTool } from "../../support/canopy.ts";
import { checkCalls, checkImports, checkInheritance } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

const MODULES = `
    //- modules.rb
    module M
      def f; end
    end
    module N
      def f; end
    end
    //- use.rb`;

const check = (code: string) => checkCalls(MODULES + code);

test("the last include comes first, and within one include the first argument", () =>
  check(`
    class Two
      include M
      include N
    end
    class One
      include M, N
    end
    Two.new.f # => Two, N.f
    One.new.f # => One, M.f
  `));

test("extend, extend self and a singleton's include give class methods", () =>
  check(`
    class Extended
      extend M
    end
    class Opened
      class << self
        include N
      end
    end
    module Tools
      extend self
      def tidy; end
    end
    Extended.f # => M.f
    Opened.f # => N.f
    Tools.tidy # => Tools.tidy
  `));

test("a module's code reaches its hosts' methods", () =>
  check(`
    module Shown
      def show
        title # => Page.title
      end
    end
    module Cache
      module ClassMethods
        def cached
          table # => Page.table
        end
      end
    end
    class Page
      include Shown
      extend Cache::ClassMethods
      def title; end
      def self.table; end
    end
  `));

test("what a hook extends, includes or defines goes to the including class", () =>
  check(`
    module Hooked
      def self.included(base)
        base.extend M
      end
    end
    module Scoped
      extend ActiveSupport::Concern
      included do
        include N
        class << self
          attr_reader :scopes
        end
      end
      class_methods do
        def all; end
      end
      def f; end
    end
    class Item
      include Hooked
      include Scoped
    end
    Item.f # => M.f
    Item.new.f # => Item, N.f
    Item.scopes # => Scoped.scopes
    Item.all # => Scoped.ClassMethods.all
  `));

test("mixins that are applied from outside", () =>
  check(`
    class Page
      def draw; end
      def use
        draw # => Timed.draw
        f # => M.f
      end
    end
    Page.f # => N.f
    //- patch.rb
    module Timed
      def draw
        super # => Page.draw
      end
    end
    Page.prepend Timed
    Page.send(:include, M)
    module Setup
      ::Page.extend(N)
    end
  `));

test("a class that a module is applied to is among its implementations", async () => {
  const root = makeProject({ "a.rb": "module Timed; end\nclass Page; end\n", "b.rb": "Page.prepend Timed\n" });
  const { answer } = await runTool("code_refs", { targets: ["Timed"], relation: "implementations" }, root);
  expect(answer.results.map(({ name }) => name)).toEqual(["Page"]);
});

test("an include at the top level serves every object", () =>
  check(`
    include M
    f # => M.f
  `));

test("superclasses and mixins are edges, also under a condition", () =>
  checkInheritance(`${MODULES}
    class Error; end
    Failure = Class.new(Error) # => Error
    module Shop
      class Error < Error # => Error
        prepend M # => M
        extend N # => N
      end
      class Maybe
        if ENV["M"]
          include M # => M
        end
      end
    end
    class Patched; end # => N
    Patched.include N
  `));

test("gemspecs, computed paths and autoload", () =>
  checkImports(`
    //- kit/kit.gemspec
    spec.require_paths = ["code"]
    //- kit/code/kit.rb
    //- app/main.rb
    require "kit" # => kit/code/kit.rb
    require File.expand_path("part", __dir__) # => app/part.rb
    require File.expand_path("../part", __FILE__) # => app/part.rb
    require "#{__dir__}/part" # => app/part.rb
    require_relative "gone" # => unresolved:gone
    module App
      autoload :Part # => app/part.rb
    end
    //- app/part.rb
    module App
      class Part; end
    end
  `));
