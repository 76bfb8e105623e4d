import { runTool } from "../../support/canopy.ts";
import { checkUnused as check } from "../../support/marked.ts";
import { makeProject } from "../../support/project.ts";

const unusedIn = (files, args = {}) => runTool("code_map", { view: "unused", ...args }, makeProject(files));

test("Python: callbacks, hooks, routes, overrides and composed names are used", () =>
  check(`
    //- app.py
    import threading
    from flask import app
    def key(r): ...
    rows = sorted([], key=key)
    @app.route("/")
    def _home(): ...
    # _spare is named in a comment only.
    def _spare(): ...  # !dead
    def _loop(n): return _loop(n - 1)  # !dead
    def offered(): ...  # !public
    def _from_settings(): ...
    _LIMIT = 3  # !dead
    DEBUG = True
    class Base:
        def __init__(self): self._step()
        def _step(self): ...
        def _hook(self): ...
        def _maybe(self): ...
        @staticmethod
        def _tool(): ...  # !dead
        def load(self, v): return getattr(self, "_load_v{}".format(v))
        def _load_v1(self): ...
    class Child(Base):
        def _step(self): ...
        def _hook(self): ...
        class Meta: ...
    class Worker(threading.Thread):
        def run(self): ...
    class _Gone:  # !dead
        def _inner(self): return _Gone()
    def go(x): x._maybe()
    go(Child().load(Worker()))
    //- settings.yaml
    handler: app._from_settings
    //- README.md
    _spare and offered
    //- test_app.py
    def test_go(): ...
    def _helper(): ...  # !dead
  `));

test("TypeScript and JavaScript: exports, modules passed whole, expressions and structural types", () =>
  check(`
    //- lib.ts
    function helper() {} // !dead
    function renamed() {}
    function listed() {} // !public
    export { renamed as other, listed };
    export function spare() {} // !public
    export interface Runs { run(): void }
    export class Job {
      run() {}
      toJSON() {}
      private stale() {} // !dead
      #hidden() {} // !dead
      idle() {} // !public
    }
    export const table = { entry() {} };
    setTimeout(function tick() {});
    declare global { interface Window { x: 1 } }
    //- plugins.ts
    export function one() {}
    //- page.tsx
    export function loader() {}
    //- widget.tsx
    function Part() { return null; }
    export default function Widget() { return <Part />; }
    //- main.ts
    import { other, Job, table, type Runs } from "./lib";
    import * as plugins from "./plugins";
    import Shown from "./widget";
    const helper = "helper";
    console.log(other, new Job() as Runs, table, plugins, Shown, helper);
    //- old.js
    function a() {}
    function b() {} // !public
    module.exports = { a, b };
    //- whole.js
    class Whole {}
    Whole.Part = class Part {};
    module.exports = Whole;
    //- user.js
    const { a } = require("./old");
    const W = require("./whole");
    new W(a());
  `));

test("a namesake that is called does not keep a method alive", () =>
  check(`
    //- a.ts
    class Cat { feed() {} }
    class Dog {
      feed() {} // !public
    }
    new Cat().feed();
    new Dog();
  `));

test("Go: entry points, interfaces and build twins", () =>
  check(`
    //- go.mod
    module shop
    //- main.go
    package main
    type shape interface{ area() int }
    type box struct{}
    func (b box) area() int { return 1 }
    func (b box) String() string { return "" }
    func (b box) shrink() {} // !dead
    type lost struct{} // !dead
    func (l *lost) find() {}
    const (
      first = iota
      second
    )
    //export fromC
    func fromC() {}
    func Offered() {} // !public
    func init() {}
    func main() { var _ shape = box{}; open() }
    //- open_linux.go
    package main
    func open() {}
    //- open_windows.go
    package main
    func open() {}
  `));

test("Rust: traits, attributes and macros", () =>
  check(`
    //- src/main.rs
    #[derive(Debug)]
    struct Lost; // !dead
    impl Lost { fn new() -> Lost { Lost } }
    struct Kept;
    impl Drop for Kept { fn drop(&mut self) {} }
    trait Show { fn show(&self) {} }
    impl Show for Kept { fn show(&self) {} }
    const NAME: &str = "x";
    fn in_macro() {}
    fn spare() {} // !dead
    pub fn offered() {} // !public
    #[no_mangle]
    fn from_c() {}
    #[test]
    fn works() {}
    fn main() { Kept.show(); println!("{NAME} {:?}", in_macro()); }
  `));

test("Java: main, annotations, serialization and library supertypes", () =>
  check(`
    //- App.java
    public class App extends Thread {
      private static final long serialVersionUID = 1;
      private static final int LIMIT = 2; // !dead
      public static void main(String[] args) { java.util.List.of().forEach(App::show); }
      private static void show(Object o) {}
      public void run() {}
      @Scheduled void tick() {}
      private void readObject(Object in) {}
      private void spare() {} // !dead
    }
    //- Api.java
    public class Api { // !public
      public void offered() {}
      private void spare() {} // !dead
    }
  `));

test("C and C++: pointers, pasted names, prototypes and test macros", () =>
  check(`
    //- a.h
    int offered(void);
    enum { FIRST = 1 };
    //- a.c
    #include "a.h"
    #define CALL(name) op_##name()
    static int spare(void);
    static int spare(void) { return 0; } // !dead
    static int compare(void) { return 0; }
    static int op_add(void) { return 0; }
    __attribute__((constructor)) static void setup(void) {}
    int offered(void) { return 0; } // !public
    int main(void) { int (*f)(void) = compare; return CALL(add); }
    //- b.cc
    class Suite {};
    TEST(Suite, Works) {}
  `));

test("Ruby: symbols, sent names and subclasses that register", () =>
  check(`
    //- a.rb
    class Base
      def self.inherited(heir); end
      after_save :notify
      def go(kind) = send("build_#{kind}")
      private
      def notify; end
      def build_box; end
      def spare; end # !dead
    end
    class Plugin < Base; end
    Base.new.go(:box)
  `));

test("uses outside the scope count, and the text lists public exports apart", async () => {
  const files = {
    "lib/a.py": "def _used(): ...\ndef api(): ...\ndef _spare():\n  pass\n",
    "b.py": "from lib.a import _used\ndef _other(): ...\n",
  };
  const root = makeProject({ ...files, ".git/HEAD": "ref: refs/heads/main\n" });
  const { text } = await runTool("code_map", { view: "unused", paths: ["lib"] }, root);
  expect(text.split("\n")).toEqual([
    "Unused:",
    "lib/a.py",
    " 3-4 function _spare",
    "Public exports with no use here (other projects may use them):",
    "lib/a.py",
    " 2 function api",
  ]);
});

test("when time runs out nothing is called unused, and nothing is called clean", async () => {
  const { answer, text } = await unusedIn({ "a.py": "def _spare(): ...\n" }, { timeout: 0 });
  expect(answer.results).toEqual([]);
  expect(text).toContain("Nothing can be called unused");
  expect(text).not.toContain("No unused code");
});
