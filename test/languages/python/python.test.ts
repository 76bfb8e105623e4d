import { expect, test } from "@jest/globals";
import { checkCalls, checkImports, checkInheritance } from "../../support/fixture.ts";

test("receivers, shadowing and re-exports", () =>
  checkCalls(`
    //- pk/__init__.py
    from .impl import grind as mill
    from .parts import *
    //- pk/impl.py
    def grind(): pass
    //- pk/parts.py
    __all__ = ["Horn"]
    class Horn:
        def ring(self): pass
        def pop(self): pass
    def hidden(): pass
    //- use.py
    import pk
    from pk import *
    class Door:
        def __init__(self): self.horn = Horn()
        def ring(self):
            self.horn.ring()  # => Horn.ring
    def wash(): pass
    def day(wash, x):
        wash()  # => none
        x.ring()  # => ?Horn.ring, ?Door.ring
        [1].pop()  # => none
        pk.mill()  # => grind
        hidden()  # => none
  `));

test("C3 order, annotations, narrowing and await", () =>
  checkCalls(`
    //- a.py
    from typing import Generic, Optional, TypeVar
    T = TypeVar("T")
    class A:
        def f(self): pass
        @classmethod
        def make(cls): return cls()
    class B(A): pass
    class C(A):
        def f(self):
            super().f()  # => A.f
    class D(B, C): pass
    class Box(Generic[T]):
        def get(self) -> T: pass
    async def load() -> Optional["C"]: pass
    async def use(d: D, box: Box[A], all: dict[str, C], x):
        d.f()  # => C.f
        C.make().f()  # => A.make, C.f
        box.get().f()  # => Box.get, A.f
        (await load()).f()  # => load, C.f
        [c.f() for k, c in all.items()]  # => C.f
        if isinstance(x, C):
            x.f()  # => C.f
  `));

test("source roots, and a broken manifest", async () => {
  const { notes } = await checkImports(`
    //- one/pyproject.toml
    [broken
    //- one/src/shop/__init__.py
    //- one/src/shop/json.py
    //- one/src/shop/tax.py
    import json  # => none
    //- two/run.py
    import shop.tax  # => one/src/shop/tax.py
    import helper  # => two/helper.py
    //- two/helper.py
  `);
  expect(notes.join()).toContain("one/pyproject.toml");
});

test("cycles end", () =>
  checkInheritance(`
    //- a.py
    from b import *
    class A(B): pass  # => B
    //- b.py
    from a import *
    class B(A): pass  # => A
  `));

test("bindings", () =>
  checkCalls(`
    //- a.py
    from contextlib import contextmanager
    class A(Exception):
        def f(self): pass
        @property
        def twin(self): return A()
    class B:
        def f(self): pass
    shared = None
    def fill():
        global shared
        shared = A()
    @contextmanager
    def opened():
        yield A()
    def first[T](items: list[T]) -> T: pass
    def use(x, kind: type[A]):
        shared.f()  # => A.f
        with opened() as a:
            a.twin.f()  # => A.f
        try: pass
        except A as error:
            error.f()  # => A.f
        if b := B():
            b.f()  # => B.f
        match x:
            case B() as found:
                found.f()  # => B.f
        first([B()]).f()  # => first, B, B.f
        kind().f()  # => A.f
        head, *middle, last = A(), A(), B()
        head.f()  # => A.f
  `));
