import { expect, test } from "@jest/globals";
import { checkCalls, checkInheritance } from "../../support/fixture.ts";

test("a call through a field reaches the field's class, not the caller's", () =>
  checkCalls(`
    //- a.js
    class Horn { ring() {} }
    class Door {
      horn = new Horn();                        // => Horn
      constructor() { this.spare = new Horn(); }
      ring() { this.horn.ring(); }              // => Horn.ring
      knock() { this.spare.ring(); this.ring(); } // => Horn.ring, Door.ring
    }
    new Door().knock();                         // => Door.constructor, Door.knock
  `));

test("a receiver from outside never reaches the project", () =>
  checkCalls(`
    //- a.ts
    import { Server } from "http";
    import * as fs from "node:fs";
    class Jar { pop() {} listen() {} readFile() {} trim() {} get() {} }
    [1].pop();                                  // => external:Array.pop
    " ".trim();                                 // => external:String.trim
    fs.readFile("x");                           // => external:fs.readFile
    new Map().get(1);                           // => none
    function serve(server: Server) { server.listen(); } // => none
  `));

test("an unknown receiver is possible for every member of that name, even a unique one", () =>
  checkCalls(`
    //- a.js
    class Cat { feed() {} purr() {} }
    class Dog { feed() {} }
    function go(x) {
      x.feed();                                 // => ?Cat.feed, ?Dog.feed
      x.purr();                                 // => ?Cat.purr
    }
  `));

test("parameters, blocks and catch clauses shadow", () =>
  checkCalls(`
    //- a.js
    function wash() {}
    function day(wash) { wash(); }              // => none
    function parts({ wash }, [dry]) { wash(); } // => none
    function night() {
      { const wash = pick(); wash(); }          // => none
      try {} catch (wash) { wash(); }           // => none
      wash();                                   // => wash
    }
    function hoisted() { wash(); if (x) { var wash = 1; } } // => none
    listen(function wash() {});
    wash();                                     // => wash
  `));

test("static and instance members are apart, and a static call creates nothing", () =>
  checkCalls(`
    //- clock.ts
    export class Clock {
      static now() { return new Clock(); }      // [static]
      now() {}                                  // [instance]
      static twice() { this.now(); }            // => Clock.now[static]
    }
    //- use.ts
    import { Clock } from "./clock";
    const clock = Clock.now();                  // => Clock.now[static]
    clock.now();                                // => Clock.now[instance]
  `));

test("types flow through results, await, containers, loops and destructuring", () =>
  checkCalls(`
    //- box.ts
    export class Box { open() { return this; } }
    export class Lid { open() {} }
    export function make() { return new Box(); }
    export async function load() { return make(); }
    //- use.ts
    import { Box, Lid, make, load } from "./box";
    async function use(boxes: Box[], byName: Map<string, Lid>, pair: [Box, Lid], table: Record<string, Lid>) {
      const made = make();
      made.open().open();                       // => Box.open
      (await load()).open();                    // => Box.open, load
      load().then((box) => box.open());         // => Box.open, load
      for (const box of boxes) box.open();      // => Box.open
      for (const [, lid] of byName) lid.open(); // => Lid.open
      boxes.map(() => new Lid())[0]!.open();    // => Lid, Lid.open
      byName.get("a")?.open();                  // => Lid.open
      const [, second] = pair;
      second.open();                            // => Lid.open
      table.any.open();                         // => Lid.open
      let late;
      late = new Lid();
      late.open();                              // => Lid.open
    }
    function options({ box, lid }: { box: Box; lid: Lid }, after: Box) {
      lid.open();                               // => Lid.open
      after.open();                             // => Box.open
    }
  `));

test("generics are substituted through classes, supertypes and calls", () =>
  checkCalls(`
    //- a.ts
    class Cat { feed() {} }
    class Dog { feed() {} }
    class Cage<T> { constructor(private pet: T) {} get() { return this.pet; } each(visit: (pet: T) => void) {} }
    class Kennel extends Cage<Dog> {}
    declare function first<T>(items: T[]): T;
    declare function inner<T extends { pet: unknown }>(holder: T): T["pet"];
    function use(kennel: Kennel, cats: Cat[], home: { pet: Dog }) {
      kennel.get().feed();                      // => Cage.get, Dog.feed
      kennel.each((pet) => pet.feed());         // => Cage.each, Dog.feed
      new Cage(cats[0]).get().feed();           // => Cage.constructor, Cage.get, Cat.feed
      first(cats).feed();                       // => first, Cat.feed
      inner(home).feed();                       // => inner, Dog.feed
    }
    function bounded<T extends Cat>(pet: T) { pet.feed(); } // => Cat.feed
  `));

test("casts, tests and discriminants narrow", () =>
  checkCalls(`
    //- a.ts
    class Cat { kind: "cat"; feed() {} }
    class Dog { kind: "dog"; feed() {} }
    declare function isDog(pet: unknown): pet is Dog;
    function use(pet: Cat | Dog, other: unknown) {
      pet.feed();                               // => Cat.feed, Dog.feed
      (other as Dog).feed();                    // => Dog.feed
      if (other instanceof Cat) other.feed();   // => Cat.feed
      if (isDog(other))
        other.feed();                           // => Dog.feed
      if (pet.kind === "dog") pet.feed();       // => Dog.feed
      switch (pet.kind) {
        case "cat": pet.feed(); break;          // => Cat.feed
        case "dog": pet.feed();                 // => Dog.feed
      }
      other.feed();                             // => ?Cat.feed, ?Dog.feed
      if (!(other instanceof Dog)) return;
      other.feed();                             // => Dog.feed
    }
  `));

test("a declared field is the member, whatever is assigned to it and however it is keyed", () =>
  checkCalls(`
    //- a.ts
    const key = Symbol();
    class Cat { feed() {} }
    class Home {
      [key]: Cat;
      call: () => void;                         // [declared]
      constructor() { this.call = () => {}; }
      run() { this.call(); this[key].feed(); }  // => Home.call[declared], Cat.feed
    }
    const handlers: { [name: string]: (cat: Cat) => void } = {};
    handlers.meow = (cat) => cat.feed();        // => Cat.feed
    const isList = Array.isArray;
    isList([]);                                 // => isList
  `));

test("overloads go to the implementation, and their results by the arguments", () =>
  checkCalls(`
    //- a.ts
    class Cat { feed() {} }
    class Dog { feed() {} }
    function pick(name: string): Cat;
    function pick(age: number): Dog;
    function pick(key: unknown): unknown { return key; } // [body]
    pick("a").feed();                           // => pick[body], Cat.feed
    pick(1).feed();                             // => pick[body], Dog.feed
  `));

test("super reaches the parent's constructor and methods", () =>
  checkCalls(`
    //- a.ts
    class Base { constructor() {} run() {} static make() {} }
    class Middle extends Base {}
    class Leaf extends Base {
      constructor() { super(); }                // => Base.constructor
      run() { super.run(); }                    // => Base.run
    }
    new Middle().run();                         // => Middle, Base.run
    Leaf.make();                                // => Base.make
  `));

test("JSX elements call their components", () =>
  checkCalls(`
    //- ui.tsx
    export const Button = () => <button>Tom & Jerry</button>; // => none
    export default function Card() { return null; }
    function div() {}
    //- page.jsx
    import Card, * as ui from "./ui";
    function div() {}
    const page = <div><Card /></div>;           // => Card
    const more = <ui.Button a="x?a=1&b=2"></ui.Button>; // => Button
  `));

test("a computed module-level variable is a target, and a plain alias is followed", () =>
  checkCalls(`
    //- a.js
    function real() {}
    const alias = real;
    const wrapped = memoize(real);
    const api = { real, own() { this.real(); } }; // => real
    alias();                                    // => real
    wrapped();                                  // => wrapped
    api.own();                                  // => api.own
    real.call(null);                            // => real
  `));

test("JSDoc gives types, across files too", () =>
  checkCalls(`
    //- pets.js
    class Cat { feed() {} }
    class Dog { feed() {} }
    /**
     * @typedef {object} Home
     * @property {Cat} cat
     * @property {Dog=} dog
     */
    /**
     * @callback Visit
     * @param {Dog} dog
     */
    /**
     * @template T
     * @param {Array.<T>} items
     * @returns {?T}
     */
    const first = (items) => pick(items);
    /** @param {Visit} visit */
    function each(visit) {}
    module.exports = { Cat, Dog, first, each };
    //- use.js
    const { first, each } = require("./pets");
    /** @typedef {import("./pets").Home} Home */
    /** @import { Cat } from "./pets" */
    /**
     * @param {Home} home
     * @param {Cat[]} cats
     */
    function use({ cat, dog }, cats, other) {
      cat.feed();                               // => Cat.feed
      dog.feed();                               // => Dog.feed
      first(cats).feed();                       // => first, Cat.feed
      each((pet) => pet.feed());                // => each, Dog.feed
      /** @type {Cat} */ (other).feed();        // => Cat.feed
      /** @type {Map<string, Home>} */
      const homes = other;
      homes.get("a").dog.feed();                // => Dog.feed
    }
  `));

const PROTOTYPES = `
  //- shape.js
  function Shape() { this.pen = new Pen(); }
  function Pen() {}
  Pen.prototype = { draw: function () { this.lift(); }, lift() {} };
  Shape.prototype.draw = function draw() {
    this.pen.draw();
  };
  module.exports = Shape;
  //- kinds.js
  var util = require("util"), Shape = require("./shape");
  function Square() { Shape.call(this); }       SQUARE
  util.inherits(Square, Shape);
  function Circle() {}                          CIRCLE
  Circle.prototype = Object.create(Shape.prototype);
`;

test("prototype-style classes have members and parents", async () => {
  await checkCalls(`${PROTOTYPES.replace("SQUARE", "// => Shape").replace("CIRCLE", "").trimEnd()}
  Circle.prototype.roll = function () { this.draw(); }; // => Shape.draw
  new Square().draw();                          // => Square, Shape.draw
  new Circle().pen.lift();                      // => Circle, Pen.lift
  `);
  await checkInheritance(PROTOTYPES.replace(/SQUARE|CIRCLE/g, "// => Shape"));
});

test("classes and interfaces inherit and implement", () =>
  checkInheritance(`
    //- base.ts
    export interface Named {}
    export default class Base<T> {}
    export type Sized = { size: number };
    //- a.ts
    import Parent, * as base from "./base";
    import { EventEmitter } from "events";
    class A extends Parent<string> implements base.Named {} // => Base, implements Named
    interface B extends base.Named, base.Sized {} // => Named, Sized
    class C extends EventEmitter {}             // => external:events.EventEmitter
  `));

test("cyclic inheritance and very long chains end", async () => {
  const classes = Array.from({ length: 3000 }, (_, n) => `class C${n + 1} extends C${n} {}`).join("\n");
  const aliases = Array.from({ length: 3000 }, (_, n) => `const v${n + 1} = v${n};`).join("\n");
  const { graph } = await checkCalls(`
//- a.ts
class A extends B { f() { this.g(); } }         // => B.g
class B extends A { g() { this.h(); } }         // => none
type Loop = Loop[] | Loop;
const x = y, y = x;
x(); x.f();
class C0 { run() { return this; } }
${classes}
const v0 = new C0();
${aliases}
new C3000().other(); v3000.other();
new C0()${".run()".repeat(3000)};
new C20().run();                                // => C20, C0.run
`);
  expect(graph.metadata.totalFiles).toBe(1);
});
