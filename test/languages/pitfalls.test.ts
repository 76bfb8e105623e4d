// Wrong answers that matching by name gives, each in every language where it can arise.
import { describe, expect, test } from "@jest/globals";
import { runTool } from "../support/canopy.ts";
import { checkCalls } from "../support/fixture.ts";
import { makeProject } from "../support/project.ts";

const inEach = (title: string, fixtures: Record<string, string>) =>
  describe(title, () => {
    test.each(Object.entries(fixtures))("%s", (extension, code) => checkCalls(`//- a.${extension}\n${code}\n`));
  });

inEach("a method that hands on to a namesake does not call itself", {
  ts: `class Horn { ring() {} }
    class Door { horn = new Horn(); ring() {
      this.horn.ring(); // => Horn.ring
    } }`,
  js: `class Horn { ring() {} }
    class Door { constructor() { this.horn = new Horn(); } ring() {
      this.horn.ring(); // => Horn.ring
    } }`,
  py: `class Horn:\n  def ring(self): pass\nclass Door:\n  horn = Horn()\n  def ring(self): self.horn.ring()  # => Horn.ring`,
  go: `package a
    type Horn struct{}
    func (Horn) Ring() {}
    type Door struct{ horn Horn }
    func (d Door) Ring() { d.horn.Ring() } // => Horn.Ring`,
  rs: `struct Horn; impl Horn { fn ring(&self) {} }
    struct Door { horn: Horn }
    impl Door { fn ring(&self) { self.horn.ring() } } // => Horn.ring`,
  java: `class Horn { void ring() {} }
    class Door { Horn horn; void ring() { horn.ring(); } } // => Horn.ring`,
  c: `struct Horn { void (*ring)(void); };
    void ring(struct Horn *horn) { horn->ring(); } // => ?Horn.ring`,
  cc: `struct Horn { void ring() {} };
    struct Door { Horn horn; void ring() { horn.ring(); } }; // => Horn.ring`,
  rb: `class Horn; def ring; end; end
    class Door
      def initialize = @horn = Horn.new
      def ring = @horn.ring # => Horn.ring
    end`,
});

const JAR = "class Jar { pop() {} }\n[1].pop(); // => none\nimport { stack } from 'far';\nstack.pop(); // => none";

inEach("a receiver from outside calls nothing of the project's", {
  ts: JAR,
  js: JAR,
  py: `import far\nclass Jar:\n  def pop(self): pass\n[1].pop()  # => none\nfar.stack.pop()  # => none`,
  go: `package a
    import "context"
    type Box struct{}
    func (b *Box) Value() {}
    func F(c context.Context) { c.Value(1) } // => none`,
  rs: `struct Jar; impl Jar { fn pop(&self) {} }
    fn f(mut v: Vec<u8>, s: far::Stack) { v.pop(); s.pop(); } // => none`,
  java: `import far.Stack;
    class Jar { void pop() {} void f(Stack s, java.util.Deque<String> d) { s.pop(); d.pop(); } } // => none`,
  c: `#include <far.h>
    void pop(void) {}
    void f(far_stack *s) { s->pop(); } // => none`,
  cc: `struct Jar { void pop() {} };
    void f(std::stack<int> s, far::Stack *t) { s.pop(); t->pop(); } // => none`,
  rb: `class Jar; def pop; end; end\n[1].pop # => none\nFar::Stack.pop # => none`,
});

describe("a factory in another file gives its result's type", () => {
  test.each(
    Object.entries({
      ts: [
        "export class Box { open() {} }\nexport function make(): Box {}",
        "import { make } from './box';\nconst b = make();\nb.open();",
      ],
      js: ["class Box { open() {} }\nexports.make = () => new Box();", "const b = require('./box').make();\nb.open();"],
      py: [
        "class Box:\n  def open(self): pass\ndef make(): return Box()",
        "from box import make\nb = make()\nb.open()",
      ],
      go: [
        "package a\ntype Box struct{}\nfunc (*Box) open() {}\nfunc Make() *Box",
        "package a\nfunc f() { b := Make()\nb.open() }",
      ],
      rs: [
        "pub struct Box; impl Box { pub fn open(&self) {} }\npub fn make() -> Box { Box }",
        '#[path = "box.rs"] mod other;\nfn f() { let b = other::make();\nb.open(); }',
      ],
      java: [
        "class Box { void open() {} static Box make() {} }",
        "class U { void f() { var b = Box.make();\nb.open(); } }",
      ],
      cc: [
        "struct Box { void open() {} };\nBox *make();",
        '#include "box.cc"\nvoid f() { auto b = make();\nb->open(); }',
      ],
      rb: ["class Box; def open; end; end\ndef make = Box.new", "b = make\nb.open"],
    }),
  )("%s", (extension, [box, use]) =>
    checkCalls(`//- box.${extension}\n${box}\n//- main.${extension}\n${use} ${markFor(extension)} Box.open\n`),
  );
});

const markFor = (extension: string) => (extension === "py" || extension === "rb" ? "# =>" : "// =>");
const PETS =
  "class Cat { feed() {} }\nclass Dog { feed() {} }\nfunction go(x) { x.feed(); } // => ?Cat.feed, ?Dog.feed";

inEach("an unknown receiver is a possible caller of each namesake", {
  ts: PETS,
  js: PETS,
  py: `class Cat:\n  def feed(self): pass\nclass Dog:\n  def feed(self): pass\ndef go(x): x.feed()  # => ?Cat.feed, ?Dog.feed`,
  go: `package a
    import "far.org/kit"
    type Cat struct{}
    type Dog struct{}
    func (Cat) Feed() {}
    func (Dog) Feed() {}
    func Go() { kit.Pick(Cat{}).Feed() } // => ?Cat.Feed, ?Dog.Feed`,
  rs: `struct Cat; impl Cat { fn feed(&self) {} }
    struct Dog; impl Dog { fn feed(&self) {} }
    fn go() { far::pick(Cat).feed() } // => ?Cat.feed, ?Dog.feed`,
  java: `class Cat { void feed() {} }
    class Dog { void feed() {} }
    class Go { void go(Cat cat) { far.Kit.pick(cat).feed(); } } // => ?Cat.feed, ?Dog.feed`,
  cc: `struct Cat { void feed() {} };
    struct Dog { void feed() {} };
    template <class T> void go(T x) { x.feed(); } // => ?Cat.feed, ?Dog.feed`,
  rb: `class Cat; def feed; end; end\nclass Dog; def feed; end; end\ndef go(x) = x.feed # => ?Cat.feed, ?Dog.feed`,
});

const WASH = "function wash() {}\nfunction day(wash) { wash(); } // => none";
const WASH_IN_C = "void wash(void) {}\nvoid day(void (*wash)(void)) { wash(); } // => none";

inEach("a parameter hides a function of its name, where they share a namespace", {
  ts: WASH,
  js: WASH,
  py: "def wash(): pass\ndef day(wash): wash()  # => none",
  go: "package a\nfunc wash() {}\nfunc day(wash func()) { wash() } // => none",
  rs: "fn wash() {}\nfn day(wash: fn()) { wash() } // => none",
  java: `class A { void wash() {}
    void day(Runnable wash) { wash.run(); } // => none
    void night(Runnable wash) { wash(); } } // => A.wash`,
  c: WASH_IN_C,
  cc: WASH_IN_C,
  rb: "def wash; end\ndef day(wash) = wash # => none\ndef night(wash) = wash() # => wash",
});

describe("an unknown name is not answered for a near one, nor for a file", () => {
  test.each(
    Object.entries({
      ts: "function loadAll() { loadAll(); }",
      js: "function loadAll() { loadAll(); }",
      py: "def loadAll(): loadAll()",
      go: "package a\nfunc loadAll() { loadAll() }",
      rs: "fn loadAll() { loadAll() }",
      java: "class A { void loadAll() { loadAll(); } }",
      c: "void loadAll(void) { loadAll(); }",
      cc: "void loadAll() { loadAll(); }",
      rb: "def loadAll = loadAll",
    }),
  )("%s", async (extension, code) => {
    const root = makeProject({ [`load.${extension}`]: `${code}\n` });
    const { answer, failed, text } = await runTool("code_refs", { targets: ["load"], relation: "callers" }, root);
    expect({ results: answer.results, failed }).toEqual({ results: [], failed: true });
    expect(text).toMatch(/not found.*loadAll/);
  });
});

const CLOCK = "class Clock { constructor() {} static now() {} }\nClock.now(); // => Clock.now";

inEach("a static call creates nothing", {
  ts: CLOCK,
  js: CLOCK,
  py: "class Clock:\n  def __init__(self): pass\n  @staticmethod\n  def now(): pass\nClock.now()  # => Clock.now",
  go: "package a\ntype Clock int\nfunc (Clock) Now() {}\nfunc f() { Clock.Now(1) } // => Clock.Now",
  rs: "struct Clock; impl Clock { fn now() {} }\nfn f() { Clock::now() } // => Clock.now",
  java: "class Clock { Clock() {} static void now() {} }\nclass U { void f() { Clock.now(); } } // => Clock.now",
  cc: "struct Clock { Clock() {} static void now() {} };\nvoid f() { Clock::now(); } // => Clock.now",
  rb: "class Clock; def initialize; end; def now; end\ndef self.now; end # [own]\nend\nClock.now # => Clock.now[own]",
});

const LAYERS = `class Rec { store() {} }
  class Log extends Rec { commit() {
    this.store(); // => Log.store
  } store() {
    super.store(); // => Rec.store
  } }`;

inEach("a call reaches the first method in the order of lookup, and that one the next", {
  ts: LAYERS,
  js: LAYERS,
  py: [
    "class Rec:\n  def store(self): pass",
    "class Log(Rec):\n  def store(self): super().store()  # => Rec.store",
    "class Plain(Rec): pass",
    "class Both(Plain, Log):\n  def commit(self): self.store()  # => Log.store",
  ].join("\n"),
  go: `package a
    type Rec struct{}
    func (Rec) store() {}
    type Log struct{ Rec }
    func (l Log) store() { l.Rec.store() } // => Rec.store
    func (l Log) commit() { l.store() } // => Log.store`,
  rs: `trait Rec { fn store(&self) {} }
    struct Log; impl Rec for Log {}
    impl Log { fn store(&self) { Rec::store(self) } // => Rec.store
    fn commit(&self) { self.store() } } // => Log.store`,
  java: `class Rec { void store() {} }
    class Log extends Rec { void store() { super.store(); } // => Rec.store
    void commit() { store(); } } // => Log.store`,
  cc: `struct Rec { void store() {} };
    struct Log : Rec { void store() { Rec::store(); } // => Rec.store
    void commit() { store(); } }; // => Log.store`,
  rb: `module Log
      def store = super # => Rec.store
    end
    class Rec
      prepend Log
      attr_reader :size
      def store; end
      def commit = store(size) # => Log.store, Rec.size
    end`,
});
