import { checkCalls } from "../../support/fixture.ts";

const check = (code: string) =>
  checkCalls(`//- a.cs\nclass Horn { public void Ring() {} }\nclass Bell { public void Ring() {} }\n${code}\n`);

test("receivers get their types from declarations, patterns and operators", () =>
  check(`
    class Door(Bell bell) {
      Horn Horn { get; set; }
      Bell Spare { set { value.Ring(); } } // => Bell.Ring
      Bell this[int i] => bell;
      void Ring(object any, Far.Thing far, dynamic loose, (Horn horn, Bell) pair) {
        Horn.Ring(); // => Horn.Ring
        bell?.Ring(); // => Bell.Ring
        this[0].Ring(); // => Bell.Ring
        (any as Horn ?? Horn)!.Ring(); // => Horn.Ring
        if (any is Bell { } b) b.Ring(); // => Bell.Ring
        pair.horn.Ring(); // => Horn.Ring
        var (_, second) = pair;
        second.Ring(); // => Bell.Ring
        new { Item = bell }.Item.Ring(); // => Bell.Ring
        far.Ring(); // => none
        loose.Ring(); // => ?Horn.Ring, ?Bell.Ring, ?Door.Ring
      }
    }`));

test("locals and local functions hide members", () =>
  check(`
    class A {
      void Wash() {}
      void Day(Action Wash) { Wash(); } // => none
      void Night() {
        Wash(); // => A.Night.Wash
        void Wash() {}
      }
    }`));

test("generics, collections, LINQ and await carry the project's types", () =>
  check(`
    record Door(Horn Horn, List<Bell> Bells);
    class A {
      T Get<T>() => default;
      async Task<Horn> Load() => null;
      async void F<U>(Door[] doors, Dictionary<string, Bell> bells, U u) where U : Horn {
        u.Ring(); // => Horn.Ring
        this.Get<Bell>().Ring(); // => A.Get, Bell.Ring
        var other = this;
        other.Get<Horn>().Ring(); // => A.Get, Horn.Ring
        other?.Get<Bell>().Ring(); // => A.Get, Bell.Ring
        (await Load().ConfigureAwait(false)).Ring(); // => A.Load, Horn.Ring
        foreach (var (key, bell) in bells) bell.Ring(); // => Bell.Ring
        if (bells.TryGetValue("a", out var found)) found.Ring(); // => Bell.Ring
        doors.Where(d => d != null).Select(d => d.Horn).First().Ring(); // => Horn.Ring
        doors.SelectMany(d => d.Bells).ToList().ForEach(b => b.Ring()); // => Bell.Ring
        (from d in doors let h = d.Horn select h).Last().Ring(); // => Horn.Ring
        Action<Bell> act = b => b.Ring(); // => Bell.Ring
      }
    }`));

test("overloads go by types, names, defaults and params", () =>
  check(`
    enum Mode { On }
    class A {
      void F(long n) {} // [long]
      void F(string s, bool loud = false) {} // [string]
      void F(object o) {} // [object]
      void F(Mode? mode) {} // [mode]
      void F(Horn a, params Horn[] more) {} // [params]
      void G<T>(T t) {} // [any]
      void G<T>(List<T> t) {} // [list]
      void G(int n) {} // [int]
      void H(Horn h) {} // [horn]
      void H(Bell b) {} // [bell]
      void Use(Horn horn, dynamic loose) {
        F(1 + 2); // => A.F[long]
        F("a" + 1); // => A.F[string]
        F(loud: true, s: null); // => A.F[string]
        F(1.5); // => A.F[object]
        F(Mode.On); // => A.F[mode]
        F(horn, horn, horn); // => A.F[params]
        G(1); // => A.G[int]
        G(new List<int>()); // => A.G[list]
        G(horn); // => A.G[any]
        H(b: null); // => A.H[bell]
        H(loose); // => ?A.H[horn], ?A.H[bell]
      }
    }`));

test("a lambda's shape and result choose among overloads", () =>
  check(`
    class A {
      void Run(Action work) {} // [action]
      void Run(Func<Horn> work) {} // [horn]
      void Run(Func<Bell> work) {} // [bell]
      void Run(Action<Horn> work) {} // [taking]
      void Use(Bell bell) {
        Run(() => { }); // => A.Run[action]
        Run(() => bell); // => A.Run[bell]
        Run(() => bell.Ring()); // => A.Run[action], Bell.Ring
        Run(h => h.Ring()); // => A.Run[taking], Horn.Ring
      }
    }`));

test("the nearest class with a method that applies wins, and own methods win over extensions", () =>
  check(`
    interface IDoor { void Shut(); }
    class Base { public virtual void F(int n) {} public void G(int n) {} private void Hide() {} }
    class Door : Base, IDoor {
      public override void F(int n) { base.F(n); } // => Base.F
      public void G(object o) {}
      void IDoor.Shut() {}
      public int Count => 1;
    }
    static class More {
      public static void F(this Base b, int n) {} // [int]
      public static void F(this Base b, string s) {} // [string]
      public static void Shut(this Door d) {}
      public static void Hide(this Base b) {}
      public static int Count(this Door d) => 1;
      public static T Tap<T>(this T t) => t;
      extension(Horn horn) { public void Blow() { horn.Ring(); } } // => Horn.Ring
      static void Use(Door door, Horn horn, Far far) {
        door.F(1); // => Door.F
        door.G(1); // => Door.G
        door.F("a"); // => More.F[string]
        More.F(door, 1); // => More.F[int]
        door.Shut(); // => More.Shut
        door.Hide(); // => More.Hide
        door.Count(); // => More.Count
        horn.Tap().Ring(); // => More.Tap, Horn.Ring
        horn.Blow(); // => Blow
        far.Shut(); // => none
      }
    }`));

test("new calls a constructor, or the type if none is written", () =>
  check(`
    class Base { public Base(int n) {} }
    record Point(int X);
    class Door : Base {
      Door() : this("a") {} // => Door.Door[named]
      Door(string name) : base(1) {} /* [named] */ // => Base.Base
      Horn horn = new(); // => Horn
      Point Make() => new(1); // => Point
      void Take(Bell bell) {
        Door door = new("b"); // => Door.Door[named]
        horn = new(); // => Horn
        Take(new()); // => Door.Take, Bell
      }
    }`));

test("an implicit operator converts an argument", () =>
  check(`
    struct Name { public static implicit operator Name(string s) => default; }
    class A {
      void F(Name n) {} // [name]
      void F(Horn h) {}
      void Use() { F("a"); } // => A.F[name]
    }`));

test("an #if may cut across the syntax", () =>
  check(`
    #if NEW
    class Door : Horn {
    #else
    class Door : Bell {
    #endif
      void F(int n, Bell bell) {
        Ring(); // => Horn.Ring
        switch (n) {
    #if NEW
          case 1: break;
    #else
          case 2: bell.Ring(); break; // => Bell.Ring
    #endif
        }
      }
    }`));

test("a lambda in an expression tree is matched as its delegate", () =>
  check(`
    class A {
      static void Of(Expression<Action> e) {} // [action]
      static void Of<T>(Expression<Func<T>> e) {} // [func]
      static Horn Make() => null;
      void F() { Of(() => Make()); } // => A.Of[func], A.Make
    }`));

test("cycles end", () =>
  check(`
    class A : B {} class B : A {}
    class C<T> where T : T { void F(A a, T t) { var x = x; x.Ring(); } } // => ?Horn.Ring, ?Bell.Ring`));
