import { test } from "@jest/globals";
import { checkCalls } from "../../support/fixture.ts";

/** Checks code in a crate where `Horn` and `Bell` both have `ring`. */
const check = (code: string) =>
  checkCalls(`
    //- src/parts.rs
    #[derive(Clone, Default)]
    pub struct Horn;
    impl Horn { pub fn new() -> Self { loop {} } pub fn ring(&self) {} pub fn pop(&self) {} }
    pub struct Bell;
    impl Bell { pub fn ring(&self) {} }
    pub fn make() -> Result<Horn, Bell> { loop {} }
    //- src/lib.rs
    mod parts;
    use parts::*;
    ${code}`);

test("R1, R3, R7: fields, results and associated functions", () =>
  check(`
    struct Door { horn: Horn, ring: Bell }
    struct Pair(Horn, pub Bell);
    impl Door {
        fn ring(&self, pair: &Pair) {
            self.horn.ring(); // => Horn.ring
            self.ring.ring(); // => Bell.ring
            pair.1.ring(); // => Bell.ring
            Horn::new().ring(); // => Horn.new, Horn.ring
            Self::ring(self, pair); // => Door.ring
            Horn::default().clone().ring(); // => Horn.ring
            Bell.ring(); // => Bell.ring
            Self { horn: Horn, ring: Bell }.ring(pair); // => Door, Door.ring
        }
    }`));

test("R2, R4: an outside receiver makes no edge, an unknown one possible edges", () =>
  check(`
    fn run(mut all: Vec<Horn>, other: other::Thing) {
        all.pop(); // => none
        other.ring(); // => none
        mystery!().ring(); // => ?Horn.ring, ?Bell.ring
    }`));

test("R5: variables shadow from where they are bound", () =>
  check(`
    fn wash() {}
    fn day(wash: fn()) { wash() } // => none
    fn night(x: Option<Horn>, bell: Bell) {
        wash(); // => wash
        let wash = || wash(); // => wash
        wash(); // => none
        if let Some(bell) = x {
            bell.ring(); // => Horn.ring
        } else {
            bell.ring(); // => Bell.ring
        }
        let x = x.unwrap();
        x.ring(); // => Horn.ring
    }`));

test("patterns take values apart", () =>
  check(`
    enum Either<A, B> { Left(A), Right { value: B }, Neither }
    fn run(e: Either<Horn, Bell>, (_, b): (Horn, Bell), all: &[Horn], o: Option<Horn>) {
        match e {
            Either::Left(ref x) if ok() => x.ring(), // => Horn.ring
            Either::Right { value } => value.ring(), // => Bell.ring
            Either::Right { value: whole @ _ } => whole.ring(), // => Bell.ring
            Either::Neither => {}
        }
        b.ring(); // => Bell.ring
        let Err(error) = make() else { return };
        error.ring(); // => Bell.ring
        for (_, &horn) in all.iter().enumerate() { horn.ring() } // => Horn.ring
        let [first, ..] = all;
        first.ring(); // => Horn.ring
        let chosen = match o { None => panic!(), Some(horn) => horn };
        chosen.ring(); // => Horn.ring
        let (Horn, .., last) = (Horn, Horn, Horn, Bell);
        last.ring(); // => ?Horn.ring, ?Bell.ring
    }`));

test("wrappers, containers, closures, ? and await hand their contents on", () =>
  check(`
    use std::{cell::RefCell, collections::HashMap, ops::Deref, rc::Rc, sync::{Arc, Mutex}};
    struct Case(Horn);
    impl Deref for Case { type Target = Horn; }
    async fn later() -> Option<Bell> { None }
    async fn run(a: Rc<RefCell<Horn>>, b: Arc<Mutex<Vec<Bell>>>, c: Box<Case>, d: HashMap<u8, Horn>, f: Box<dyn Fn() -> Bell>) {
        Rc::clone(&a).borrow_mut().ring(); // => Horn.ring
        b.lock().unwrap()[0].ring(); // => Bell.ring
        c.ring(); // => Horn.ring
        d.values().map(|_| Bell).for_each(|bell| bell.ring()); // => Bell.ring
        f().ring(); // => Bell.ring
        make()?.ring(); // => make, Horn.ring
        later().await?.ring(); // => later, Bell.ring
        let all: Vec<_> = d.values().collect();
        all[1..].last().unwrap().ring(); // => Horn.ring
        let mut best = None;
        if ok() { best = Some(Bell) }
        best.unwrap().ring(); // => Bell.ring
        let mut bells = Vec::new();
        bells.push(Bell);
        bells[0].ring(); // => Bell.ring
    }`));

test("traits: impls, defaults, objects, bounds and associated types", () =>
  check(`
    trait Source { type Out; fn get(&self) -> Self::Out; fn twice(&self) -> Self::Out { self.get() } } // => Source.get
    impl Source for Horn { type Out = Bell; fn get(&self) -> Bell { Bell } }
    struct Holder<T> { held: T }
    impl<T> Holder<T> {
        fn new(held: T) -> Self { loop {} }
        fn pull(&self) where T: Source { self.held.get(); } // => Source.get
    }
    fn first<S: Source>(source: S) -> S::Out { loop {} }
    fn run<S>(horn: Horn, object: &dyn Source<Out = Horn>, bounded: S) where S: Source + Clone {
        horn.get().ring(); // => Horn.get, Bell.ring
        horn.twice().ring(); // => Source.twice, Bell.ring
        object.get().ring(); // => Source.get, Horn.ring
        bounded.clone().get(); // => Source.get
        Source::get(&horn); // => Horn.get
        <Horn as Source>::get(&horn); // => Horn.get
        Holder::new(Bell).held.ring(); // => Holder.new, Bell.ring
        Holder { held: Bell }.held.ring(); // => Holder, Bell.ring
    }`));

test("chooses among impls by trait, argument and type argument", () =>
  check(`
    use std::fmt;
    struct Id<T>(T);
    impl Id<Horn> { fn show(&self) {} } // [horn]
    impl Id<Bell> { fn show(&self) {} } // [bell]
    impl From<Horn> for Bell { fn from(_: Horn) -> Bell { Bell } } // [horn]
    impl From<u8> for Bell { fn from(_: u8) -> Bell { Bell } } // [byte]
    impl From<Horn> for String { fn from(_: Horn) -> String { loop {} } }
    impl fmt::Debug for Horn { fn fmt(&self, f: &mut fmt::Formatter) {} } // [debug]
    impl fmt::Display for Horn { fn fmt(&self, f: &mut fmt::Formatter) {} } // [display]
    impl fmt::Display for Bell {
        fn fmt(&self, f: &mut fmt::Formatter) {
            Horn.fmt(f); // => Horn.fmt[display]
            fmt::Debug::fmt(&Horn, f); // => Horn.fmt[debug]
        }
    }
    fn run(id: Id<Bell>) {
        id.show(); // => Id.show[bell]
        Bell::from(1); // => Bell.from[byte]
        Bell::from(Horn); // => Bell.from[horn]
        String::from(Horn); // => String.from
        String::from("text"); // => none
    }`));

test("extension traits reach outside types and all that meet a bound", () =>
  check(`
    trait Loud {}
    impl Loud for Horn {}
    trait Shout { fn shout(&self) {} }
    impl<T: Loud> Shout for T {}
    trait Hum { fn hum(&self); }
    impl<T: Clone> Hum for T { fn hum(&self) {} }
    trait Tidy { fn tidy(&self); }
    impl Tidy for str { fn tidy(&self) {} }
    impl Tidy for std::path::Path { fn tidy(&self) { Self::tidy(self) } } // => none
    fn run(text: String, path: &std::path::Path) {
        Horn.shout(); // => Shout.shout
        Horn.hum(); // => T.hum
        (Box::new(Horn) as Box<dyn Hum>).hum(); // => Hum.hum
        Some(1).hum(); // => T.hum
        text.tidy(); // => str.tidy
        path.tidy(); // => std.path.Path.tidy
    }`));

test("a macro that works like ? hands the value on, and Default goes by the type that is wanted", () =>
  check(`
    macro_rules! ok { ($e:expr) => { match $e { Ok(value) => value, Err(error) => return Err(error) } }; }
    struct Kit { bell: Bell, size: u8 }
    impl Default for Kit { fn default() -> Kit { loop {} } }
    impl Default for Bell { fn default() -> Bell { Bell } }
    fn run() {
        ok!(make()).ring(); // => ok, make, Horn.ring
        let kit: Kit = Default::default(); // => Kit.default
        Kit { bell: Default::default(), size: 1 }; // => Kit, Bell.default
        Kit { size: Default::default(), ..Default::default() }; // => Kit, Kit.default
    }`));

test("tells the impls for a type and for references to it apart", () =>
  check(`
    trait Pack { fn pack(self); }
    impl Pack for Horn { fn pack(self) {} } // [owned]
    impl Pack for &Horn { fn pack(self) {} } // [shared]
    impl Pack for &mut Horn { fn pack(self) {} } // [mutable]
    fn run(a: Horn, b: &Horn, c: &mut Horn) {
        (&a).pack(); // => Horn.pack[shared]
        a.pack(); // => Horn.pack[owned]
        b.pack(); // => Horn.pack[shared]
        c.pack(); // => Horn.pack[mutable]
    }`));

test("knows the containers of widely used crates, and standard ones however many impls they have", () =>
  check(`
    ${Array.from({ length: 250 }, (_, at) => `trait T${at} {} impl T${at} for Vec<u8> {} impl T${at} for Horn {}`).join("\n")}
    trait Last { fn last(&self) {} }
    impl Last for Horn {}
    fn run(a: indexmap::IndexMap<u8, Horn>, b: anyhow::Result<Bell>, c: parking_lot::Mutex<Vec<Horn>>) {
        a[0].ring(); // => Horn.ring
        b.context("why")?.ring(); // => Bell.ring
        for horn in c.lock().iter() { horn.last() } // => Last.last
    }`));

test("P1b: safe foreign functions are functions", () =>
  check(`
    unsafe extern "C" { pub safe fn beep(); }
    fn run() { beep() } // => beep`));
