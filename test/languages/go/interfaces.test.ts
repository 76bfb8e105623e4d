import { test } from "@jest/globals";
import { checkInheritance } from "../../support/fixture.ts";

test("embedding is inheritance", () =>
  checkInheritance(`
    //- a.go
    package m
    type Base struct{}
    type List[T any] struct{}
    type Both struct { *Base; List[int]; named Base } // => Base, List
    type Reader interface{ Read() }
    type File interface { Reader; Close() } // => Reader
  `));

test("a type implements the interfaces whose methods it has, also through a pointer or embedding", () =>
  checkInheritance(`
    //- a.go
    package m
    type Reader interface{ Read() }
    type Closer interface{ Close() error }
    type ReadCloser interface { Reader; Closer }
    type Empty interface{}
    type Tape struct{} // => implements Reader
    type File struct{ Tape } // => Tape, implements Reader, implements Closer, implements ReadCloser
    type ReadFunc func() // => implements Reader
    type Holder struct{ Read func() } // => none
    //- methods.go
    package m
    func (Tape) Read() {}
    func (f *File) Close() error { return nil }
    func (f ReadFunc) Read() {}
  `));

test("signatures must be identical, however they are written", () =>
  checkInheritance(`
    //- a.go
    package m
    type Key struct{}
    type Same = Key
    type Mover interface{ Move(from *Key, to *Key, raw ...byte) (int, int) }
    type Grouped struct{} // => implements Mover
    func (Grouped) Move(a, b *Same, c ...uint8) (x, y int)
    type Unnamed struct{} // => implements Mover
    func (Unnamed) Move(*Key, *Key, ...byte) (int, int)
    type Fewer struct{} // => none
    func (Fewer) Move(a *Key, c ...byte) (int, int)
    type ByValue struct{} // => none
    func (ByValue) Move(a, b Key, c ...byte) (int, int)
    type Fixed struct{} // => none
    func (Fixed) Move(a, b *Key, c []byte) (int, int)
    type Other struct{} // => none
    func (Other) Move(a, b *Key, c ...byte) (x, y string)
  `));

test("embedded standard interfaces count, and unknown ones prove nothing", () =>
  checkInheritance(`
    //- a.go
    package m
    import ("io"; "far.org/kit")
    type Stream interface { io.Closer; Name() string }
    type Odd interface { kit.Part; Name() string }
    type Pipe struct{} // => implements Stream
    func (Pipe) Close() error
    func (Pipe) Name() string
    type Label struct{} // => none
    func (Label) Name() string
  `));

test("unexported methods and constraints", () =>
  checkInheritance(`
    //- go.mod
    module example.com/m
    //- a/a.go
    package a
    type Sealed interface{ seal() }
    type Number interface { ~int | ~float64; seal() }
    type Own struct{} // => implements Sealed
    func (Own) seal() {}
    //- b/b.go
    package b
    type Stranger struct{} // => none
    func (Stranger) seal() {}
  `));
