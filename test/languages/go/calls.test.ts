import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

const BOX = `
    //- go.mod
    module example.com/m
    //- box.go
    package m
    type Box struct{ Lid *Lid; OnOpen func() }
    type Lid struct{}
    func (b *Box) Open() *Lid { return b.Lid }
    func (l Lid) Open() {}
    func Make() *Box { return nil }`;

/** Checks statements in a function of the package above. */
const checkBody = (body: string, declarations = "") =>
  checkCalls(`${BOX}\n    //- use.go\n    package m\n${declarations}\nfunc use() {${body}}\n`);

test("receivers from literals, results, fields, new and assertions", () =>
  checkBody(`
    var declared Box
    declared.Open() // => Box.Open
    (&Box{}).Open() // => Box.Open
    new(Lid).Open() // => Lid.Open
    Make().Open().Open() // => Make, Box.Open, Lid.Open
    declared.Lid.Open() // => Lid.Open
    var thing any
    thing.(*Lid).Open() // => Lid.Open
    if box, ok := thing.(*Box); ok {
      box.Open() // => Box.Open
    }
  `));

test("several results, named or not, beside grouped parameters", () =>
  checkBody(
    `
    box, lid := plain()
    box.Open() // => Box.Open
    lid.Open() // => Lid.Open
    first, _, third := named("a", "b")
    first.Open() // => Lid.Open
    third.Open() // => Box.Open
    only(1, 2).Open() // => only, Box.Open
  `,
    `func plain() (*Box, Lid)
    func named(from, to string) (a, b Lid, _ *Box)
    func only(x, y int) (box *Box)
    func grouped(a, b Lid, rest ...*Box) {
      b.Open() // => Lid.Open
      rest[0].Open() // => Box.Open
    }`,
  ));

test("slices, maps, channels and iterators", () =>
  checkBody(
    `
    for _, box := range make([]*Box, 0) { box.Open() } // => Box.Open
    var lids map[Lid]Boxes
    for lid, boxes := range lids {
      lid.Open() // => Lid.Open
      append(boxes[1:], nil)[0].Open() // => Box.Open
    }
    var queue chan Lid
    (<-queue).Open() // => Lid.Open
    select {
    case lid := <-queue:
      lid.Open() // => Lid.Open
    }
    for box := range All { box.Open() } // => Box.Open
    for _, lid := range slices.Collect(maps.Keys(lids)) { lid.Open() } // => Lid.Open
  `,
    `import ("maps"; "slices")
    type Boxes []*Box
    func All(yield func(*Box) bool) {}`,
  ));

test("a type switch narrows in each case of one type", () =>
  checkBody(`
    var thing any
    switch it := thing.(type) {
    case *Box:
      it.Open() // => Box.Open
    case Lid:
      it.Open() // => Lid.Open
    }
  `));

test("conversions and builtins are no calls", () =>
  checkBody(`
    _ = Lid(struct{}{}) // => none
    _ = (*Box)(nil) // => none
    _ = len("") // => none
    Lid(struct{}{}).Open() // => Lid.Open
  `));

test("a local is in scope only after its declaration, and within its block", () =>
  checkBody(`
    {
      Make := Make() // => Make
      Make.Open() // => Box.Open
    }
    Make() // => Make
    func(Make func()) { Make() }(nil) // => none
  `));

test("functions held in variables and fields", () =>
  checkBody(
    `
    once := Make
    once() // => Make
    twice := Make
    twice = nil
    twice() // => none
    Hook() // => Hook
    var box Box
    box.OnOpen() // => ?Box.OnOpen
    (*Box).Open(&box) // => Box.Open
    Lid.Open(Lid{}) // => Lid.Open
  `,
    "var Hook = Make",
  ));

test("generic types and functions, with type arguments written or inferred", () =>
  checkBody(
    `
    var stack Stack[Lid]
    stack.Top().Open() // => Stack.Top, Lid.Open
    First([]*Box{}).Open() // => First, Box.Open
    New[Lid](1).Top().Open() // => New, Stack.Top, Lid.Open
    copied := *New[Box](1) // => New
    copied.Top().Open() // => Stack.Top, Box.Open
    var held atomic.Pointer[Box]
    held.Load().Open() // => Box.Open
  `,
    `import "sync/atomic"
    type Stack[T any] struct{ items []T }
    func (s *Stack[E]) Top() E { return s.items[0] }
    func New[T any](size int) *Stack[T]
    func First[S ~[]E, E any](items S) E
    type Opener interface{ Open() }
    func OpenAll[T Opener](items []T) {
      items[0].Open() // => Opener.Open
    }`,
  ));

test("embedding promotes the shallowest member", () =>
  checkBody(
    `
    var crate Crate
    crate.Open() // => Lid.Open
    crate.Shelf.Open() // => Box.Open
    crate.Lock() // => none
    var door Door
    door.Open() // => Opener.Open
  `,
    `import "sync"
    type Shelf struct{ *Box }
    type Crate struct { Shelf; Lid; sync.Mutex }
    type Opener interface{ Open() }
    type Door interface { Opener; Lock() }`,
  ));

test("a defined type keeps fields and loses methods, where an alias keeps both", () =>
  checkBody(
    `
    var chest Chest
    chest.Open() // => Chest.Open
    chest.Lid.Open() // => Lid.Open
    var same Same
    same.Open() // => Box.Open
  `,
    `type Chest Box
    func (Chest) Open() {}
    type Same = Box`,
  ));

test("a constant repeats the type of the one before it", () =>
  checkBody(
    "\nHigh.String() // => Level.String\n",
    `type Level int
    const (
      _ Level = iota
      High
    )
    func (Level) String() string { return "" }`,
  ));

test("nested literals take their type from the outer one", () =>
  checkBody(`
    for _, row := range []struct{ lid Lid }{{lid: Lid{}}} {
      row.lid.Open() // => Lid.Open
    }
  `));

test("packages by their clause, an alias or a dot", () =>
  checkCalls(`
    //- go.mod
    module example.com/m
    //- go-tax/tax.go
    package tax
    func Add() {}
    func hidden() {}
    //- go-tax/tax_test.go
    package tax_test
    import . "example.com/m/go-tax"
    func test() {
      Add() // => Add
      hidden() // => none
    }
    //- main.go
    package main
    import (
      "example.com/m/go-tax"
      levy "example.com/m/go-tax"
    )
    func run(tax int) {
      levy.Add() // => Add
    }
    func main() {
      tax.Add() // => Add
    }
  `));

test("an unexported method is another one in each package", () =>
  checkCalls(`
    //- go.mod
    module example.com/m
    //- base/base.go
    package base
    type Base struct{}
    func (Base) reset() {}
    //- a.go
    package m
    import "example.com/m/base"
    type deep struct{}
    func (deep) reset() {}
    type middle struct{ deep }
    type Top struct { base.Base; middle }
    func use(top Top) {
      top.reset() // => deep.reset
    }
  `));

test("build tags and file names pick the twin, and the others are possible", () =>
  checkCalls(`
    //- go.mod
    module example.com/m
    //- open_unix.go
    //go:build unix && !purego

    package m
    func open() {}
    //- open_windows.go
    package m
    func open() {}
    //- open_pure.go
    // +build purego,!windows

    package m
    func open() {}
    //- all.go
    package m
    func all() {
      open() // => open_unix.go:open, ?open_windows.go:open, ?open_pure.go:open
    }
    //- only_windows.go
    package m
    func only() {
      open() // => open_windows.go:open
    }
  `));

test("code does not see its package's tests", () =>
  checkCalls(`
    //- a.go
    package m
    func a() { helper() } // => none
    //- a_test.go
    package m
    func helper() { a() } // => a
  `));
