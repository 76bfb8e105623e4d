import { expect, test } from "@jest/globals";
import { checkCalls, checkImports, checkInheritance } from "../../support/fixture.ts";

test("finds modules in name.rs, mod.rs, inline modules and by #[path]", () =>
  checkImports(`
    //- src/lib.rs
    mod door; // => src/door.rs
    mod horn; // => src/horn/mod.rs
    #[path = "odd/place.rs"]
    #[allow(unused)]
    mod moved; // => src/odd/place.rs
    mod outer {
        pub mod inner; // => src/outer/inner.rs
    }
    mod r#type; // => src/type.rs
    mod missing; // => unresolved:missing
    //- src/door.rs
    mod hinge; // => src/door/hinge.rs
    pub struct Door;
    //- src/door/hinge.rs
    use super::Door; // => src/door.rs
    use super::super::horn; // => src/horn/mod.rs
    use crate::{
        horn::{self, Horn as Loud}, // => src/horn/mod.rs
        outer::inner::*, // => src/outer/inner.rs
    };
    use std::fmt; // => none
    //- src/hinge.rs
    //- src/horn/mod.rs
    pub struct Horn;
    //- src/odd/place.rs
    mod beside; // => src/odd/beside.rs
    use super::door::Door; // => src/door.rs
    //- src/odd/beside.rs
    //- src/outer/inner.rs
    use super::super::horn::Horn; // => src/horn/mod.rs
    //- src/type.rs
  `));

test("each target is a crate of its own, and reaches the library by its name", () =>
  checkCalls(`
    //- Cargo.toml
    [package]
    name = "my-shop"
    edition = "2021"
    [[bin]]
    name = "till"
    path = "cli/till.rs"
    //- src/lib.rs
    pub fn open() {}
    //- src/main.rs
    mod args;
    fn open() {}
    //- src/args.rs
    fn parse() {
        crate::open(); // => src/main.rs:open
        my_shop::open(); // => src/lib.rs:open
        ::my_shop::open(); // => src/lib.rs:open
    }
    //- cli/till.rs
    mod keys;
    fn main() { keys::press() } // => press
    //- cli/keys.rs
    pub fn press() { crate::main() } // => main
    //- tests/smoke.rs
    mod common;
    fn smoke() { common::setup() } // => setup
    //- tests/common/mod.rs
    pub fn setup() { my_shop::open() } // => src/lib.rs:open
  `));

test("I2: follows path, inherited, renamed and patched dependencies, and no others", () =>
  checkCalls(`
    //- Cargo.toml
    [workspace]
    members = ["crates/*"]
    [workspace.dependencies]
    shop-tax = { path = "crates/tax" } # inherited
    [patch.crates-io]
    fork = { path = "crates/fork" }
    //- crates/app/Cargo.toml
    [package]
    name = "app"
    edition.workspace = true
    [dependencies]
    shop-tax.workspace = true
    fork = "1"
    log = "0.4"
    [target.'cfg(unix)'.dependencies]
    screen = { package = "ui", path = "../ui" }
    //- crates/app/src/main.rs
    fn main() {
        shop_tax::rate(); // => rate
        screen::draw(); // => draw
        fork::bend(); // => bend
        log::flush(); // => none
    }
    //- crates/tax/Cargo.toml
    package.name = "shop-tax"
    //- crates/tax/src/lib.rs
    pub fn rate() {}
    //- crates/ui/Cargo.toml
    package.name = "ui"
    lib.path = "ui.rs"
    //- crates/ui/ui.rs
    pub fn draw() {}
    //- crates/fork/Cargo.toml
    package.name = "fork"
    //- crates/fork/src/lib.rs
    pub fn bend() {}
    //- crates/log/Cargo.toml
    package.name = "log"
    //- crates/log/src/lib.rs
    pub fn flush() {}
  `));

test("in the 2015 edition a use starts at the root", () =>
  checkCalls(`
    //- Cargo.toml
    package.name = "old"
    //- src/lib.rs
    mod util { pub fn go() {} } // [root]
    fn top() {}
    mod user {
        mod util { pub fn go() {} } // [near]
        use util::go;
        fn run() {
            go(); // => util.go
            util::go(); // => user.util.go
            ::top(); // => top
        }
    }
  `));

test("I3: follows re-exports, aliases and globs, and cycles of them end", () =>
  checkCalls(`
    //- src/lib.rs
    mod spawn;
    pub use spawn::spawn;
    mod a { pub use crate::b::*; pub use crate::b::lost; pub fn mix() {} fn secret() {} }
    mod b { pub use crate::a::*; pub use crate::a::{lost, mix as blend}; }
    mod c { pub fn secret() {} }
    fn above() {}
    mod user {
        use crate::{c::*, b::*};
        fn run() {
            blend(); // => a.mix
            mix(); // => a.mix
            secret(); // => c.secret
            lost(); // => none
            crate::spawn(); // => spawn
            crate::spawn::other(); // => other
            above(); // => ?above
        }
    }
    //- src/spawn.rs
    pub fn spawn() {}
    pub fn other() {}
    mod tests {
        use super::*;
        fn run() { other() } // => other
    }
  `));

test("of cfg twins, the default build's is resolved and the others are possible", () =>
  checkCalls(`
    //- Cargo.toml
    package = { name = "twins", edition = "2021" }
    features = { default = ["full"], full = ["fast"], fast = [] }
    //- src/lib.rs
    #[cfg(not(feature = "fast"))]
    fn sum() {} // [slow]
    #[cfg(all(feature = "fast", any(unix, windows)))]
    fn sum() {} // [fast]
    #[cfg(windows)]
    #[path = "windows.rs"]
    mod sys;
    #[cfg(unix)]
    #[path = "unix.rs"]
    mod sys;
    fn run() {
        sum(); // => sum[fast], ?sum[slow]
        sys::open(); // => src/unix.rs:open, ?src/windows.rs:open
    }
    //- src/windows.rs
    pub fn open() {}
    //- src/unix.rs
    pub fn open() {}
  `));

test("macros have their own namespace and reach, and what they are given is code", () =>
  checkCalls(`
    //- src/lib.rs
    #[macro_use]
    mod macros;
    cfg_net! { mod net; }
    cfg_if::cfg_if! { if #[cfg(unix)] { fn page() {} } }
    fn shout() {}
    fn run() {
        shout!(); // => src/macros.rs:shout
        shout(); // => src/lib.rs:shout
        crate::far!(); // => far
        assert_eq!(vec![net::dial(); 2], 1, "{}", page()); // => dial, page
        quote! { page() }; // => none
    }
    //- src/macros.rs
    macro_rules! shout {
        () => { $crate::net::dial() }; // => dial
    }
    //- src/net.rs
    #[macro_export]
    macro_rules! far { () => {} }
    pub fn dial() {}
  `));

test("a broken manifest gives a note and the rest of the answer", async () => {
  const { notes } = await checkCalls(`
    //- Cargo.toml
    [package
    //- src/lib.rs
    mod a;
    fn run() { crate::a::go() } // => go
    //- src/a.rs
    pub fn go() {}
  `);
  expect(notes).toEqual([expect.stringContaining("Cargo.toml")]);
});

test("impls and supertraits are inheritance, and cycles end", () =>
  checkInheritance(`
    //- src/lib.rs
    trait Shape {}
    trait Solid: Shape + Send + 'static {} // => Shape
    struct Cube<T>(T);
    impl<T> Solid for Cube<T> {} // => implements Solid
    impl<T> !Shape for Cube<T> {} // => none
    trait Egg: Hen {} // => Hen
    trait Hen: Egg {} // => Egg
  `));

test("long chains and cycles of modules, aliases and Deref end", () => {
  const modules = Array.from(
    { length: 2000 },
    (_, at) => `mod m${at} { pub use crate::m${at + 1}::*; pub use crate::m${at + 1}::far; }`,
  );
  return checkCalls(`
    //- src/lib.rs
    ${modules.join("\n")}
    mod m2000 { pub fn near() {} }
    type A = B; type B = A;
    struct Loop;
    impl std::ops::Deref for Loop { type Target = Loop; }
    fn run(a: A, l: Loop) {
        m1990::near(); // => m2000.near
        m0::far(); m0::absent(); a.absent(); l.absent(); ${"l.clone()".padEnd(8009, ".clone()")}; // => none
    }
    //- src/a.rs
    #[path = "b.rs"] mod b;
    fn run() { crate::absent() } // => none
    //- src/b.rs
    #[path = "a.rs"] mod a;
  `);
});
