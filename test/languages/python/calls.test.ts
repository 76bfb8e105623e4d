import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

const PARTS = `
    //- parts.py
    class A:
        def f(self): pass
    class B:
        def f(self): pass
    //- use.py
    from typing import *
    from parts import A, B`;

const check = (code: string) => checkCalls(PARTS + code);

test("a class body is no scope for its methods, and headers are evaluated outside", () =>
  check(`
    def size(): pass
    class Box:
        def size(self): pass
        def use(self):
            size()  # => size
    def scale(
        size=size(),  # => size
    ):
        size()  # => none
    [size for size in size()]  # => size
  `));

test("the last assignment on each path is in force", () =>
  check(`
    def use(flag):
        x = A()
        x = B()
        x.f()  # => B.f
        if flag:
            x = A()
        x.f()  # => A.f, B.f
    def outer():
        y = None
        def fill():
            nonlocal y
            y = A()
        def read():
            y.f()  # => A.f
  `));

test("a call of a class goes to its own __init__, or else to the class", () =>
  check(`
    class Base:
        def __init__(self): pass
        def __call__(self): pass
        @classmethod
        def make(cls):
            return cls()  # => Base.__init__
    class Child(Base): pass
    child = Child()  # => Child
    def use(other: Child):
        other()  # => Base.__call__
  `));

test("a module's computed variable is a target, and a plain alias is followed", () =>
  check(`
    def make(): pass
    computed = make()
    alias = make
    computed()  # => computed
    alias()  # => make
  `));

test("super goes on in the order of lookup", () =>
  check(`
    class Middle(A):
        def f(self): pass
    class Last(Middle):
        def f(self):
            super().f()  # => Middle.f
            super(Middle, self).f()  # => A.f
            A.f(self)  # => A.f
  `));

test("properties, descriptors, enumerations and metaclasses", () =>
  check(`
    import enum
    class Field:
        def __get__(self, owner, kind) -> B: pass
    class Meta(type):
        def all(cls) -> A: pass
    class Model(metaclass=Meta):
        field = Field()
        @property
        def part(self) -> A: pass
        @part.setter
        def part(self, value): pass
    class Side(enum.Enum):
        LEFT = 1
        def flip(self): pass
    def use(model: Model):
        model.field.f()  # => B.f
        model.part.f()  # => A.f
        Model.all().f()  # => Meta.all, A.f
        Side.LEFT.flip()  # => Side.flip
  `));

test("an assignment to self keeps the type that an ancestor declares", () =>
  check(`
    class Base:
        part: A
    class Child(Base):
        def __init__(self, part):
            self.part = part
            self.part.f()  # => A.f
  `));

test("unions, aliases, casts, callables and Self", () =>
  check(`
    Either = Union[A, "B"]
    type Many[T] = list[T]
    from typing import cast
    class Fluent:
        def again(self) -> Self: pass
    class Sub(Fluent):
        def end(self): pass
    def use(either: Either, maybe: A | None, many: Many[B], make: Callable[[], A], noted: Annotated[B, 1], sub: Sub, x):
        either.f()  # => A.f, B.f
        maybe.f()  # => A.f
        many[0].f()  # => B.f
        make().f()  # => A.f
        noted.f()  # => B.f
        cast("B", x).f()  # => B.f
        sub.again().end()  # => Fluent.again, Sub.end
  `));

test("type variables, with bounds and through base classes", () =>
  check(`
    T = TypeVar("T")
    Bound = TypeVar("Bound", bound=A)
    class Store(Generic[T]):
        def get(self) -> T: pass
    class Bs(Store[B]): pass
    def build(kind: Type[T]) -> T: pass
    def use(bs: Bs, bound: Bound):
        bs.get().f()  # => Store.get, B.f
        bound.f()  # => A.f
        build(B).f()  # => build, B.f
  `));

test("an overload gives the result, and its implementation is the target", () =>
  check(`
    @overload
    def pick(x: A) -> A: ...
    @overload
    def pick(x: B) -> B: ...
    def pick(x): pass  # [body]
    def use(b: B):
        pick(b).f()  # => pick[body], B.f
  `));

test("containers, generators and the iterator helpers", () =>
  check(`
    from itertools import islice, zip_longest
    def each():
        yield A()
    def use(pairs: list[tuple[A, B]], bs: set[B], *rest: A, **named: B):
        for index, (a, b) in enumerate(pairs):
            b.f()  # => B.f
        next(each()).f()  # => each, A.f
        sorted(bs, key=lambda one: one.f())  # => B.f
        rest[0].f()  # => A.f
        named["x"].f()  # => B.f
        for left, right in zip_longest(rest, islice(bs, 2)):
            right.f()  # => B.f
  `));

test("a NamedTuple unpacks and indexes by its fields", () =>
  check(`
    class Pair(NamedTuple):
        left: A
        right: Optional[B]
    def use(pairs: List[Pair]):
        for left, right in pairs:
            right.f()  # => B.f
        pairs[0][0].f()  # => A.f
  `));

test("async with and async for", () =>
  check(`
    class Pool:
        async def __aenter__(self) -> A: pass
    async def stream() -> AsyncIterator[B]: pass
    async def use(pool: Pool):
        async with pool as a:
            a.f()  # => A.f
        async for b in stream():
            b.f()  # => B.f
  `));

test("guards narrow after an early exit, an assert or a TypeGuard", () =>
  check(`
    def is_b(x) -> TypeGuard[B]: pass
    def use(x, y, z):
        if not isinstance(x, A):
            return
        x.f()  # => A.f
        assert isinstance(y, B)
        y.f()  # => B.f
        if is_b(z):
            z.f()  # => B.f
        z.f()  # => ?A.f, ?B.f
  `));

test.each([
  "sys.version_info < (3, 8)",
  "sys.version_info[0] == 2",
  "six.PY2",
  "not PY3",
  "os.name == 'nt'",
  'sys.platform.startswith("win")',
])("what is defined if %s is only possible", (condition) =>
  checkCalls(`
    //- compat.py
    if ${condition}:
        def text(): pass  # [old]
        long = wide = int  # [old]
        input = raw_input  # [old]
        def only(): pass
    else:
        def text(): pass  # [new]
        class wide(int): pass  # [new]
        input = input  # [new]
    //- use.py
    from compat import *
    text()  # => text[new], ?text[old]
    wide()  # => wide[new], ?wide[old]
    input()  # => input[new], ?input[old]
    only()  # => only
  `),
);

test("so are the else of a test for a newer version and a stand-in for a missing module", () =>
  checkCalls(`
    //- a.py
    if sys.version_info >= (3, 9):
        def strip(): pass  # [new]
    else:
        def strip(): pass  # [old]
    try:
        from functools import cache
    except ImportError:
        def cache(): pass
    if DEBUG:
        def log(): pass  # [loud]
    else:
        def log(): pass  # [quiet]
    strip()  # => strip[new], ?strip[old]
    cache()  # => ?cache
    log()  # => log[loud], log[quiet]
  `));
