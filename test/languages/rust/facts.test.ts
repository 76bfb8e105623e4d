import { expect, test } from "@jest/globals";
import { describe } from "../../../src/analysis/describe.ts";
import { definitionOf } from "../../../src/resolve/values.ts";
import { runTool } from "../../support/canopy.ts";
import { openFiles } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

const SOURCE = `use std::fmt;
extern crate alloc as heap;
mod other;
/// A door.
#[derive(Clone)]
pub struct Door<'a> { pub(crate) width: u8, name: &'a str }
enum State { Open, Shut { width: u8 } }
pub trait Swing { fn swing(&self); }
impl Door<'_> {
    /** Opens it. */
    #[inline]
    pub async fn open(&mut self, (a, b): (u8, u8), mut force: u8) -> u8 { knock!(); self.swing() }
}
#[macro_export]
#[doc(hidden)]
macro_rules! knock { () => {} }
`;

async function open(text) {
  const { codebase } = await openFiles({ "lib.rs": text });
  const file = codebase.snapshot.source("lib.rs");
  return { file, resolver: codebase.resolverFor(file) };
}

test("definitions carry their docs, visibility and parameters", async () => {
  const { file } = await open(SOURCE);
  const described = (name) => describe(file.declarations(name)[0]);
  expect(described("Door")).toMatchObject({ doc: "A door.", signature: "pub struct Door<'a>", visibility: "public" });
  expect(described("open")).toMatchObject({ doc: "Opens it.", parameters: ["(a, b): (u8, u8)", "mut force: u8"] });
  expect(["width", "name", "State", "swing", "knock"].map((name) => described(name).visibility)).toEqual([
    "internal",
    "private",
    "private",
    "public",
    "public",
  ]);
});

test("keys, patterns and paths are references at their names; labels and attributes are none", async () => {
  const text = `const MAX: u8 = 1;
struct Size { wide: u8, tall: u8 }
#[cfg(wide)]
fn run<'wide>(wide: u8) {
    let size = Size { wide, tall: MAX };
    'wide: loop { match size { Size { tall: MAX, wide } => println!("{}", tall = wide), _ => break 'wide } }
}`;
  const { file, resolver } = await open(text);
  const uses = (name) =>
    file
      .expressions(["name", "member"], name)
      .map((use) => {
        expect(text.slice(use.start, use.start + name.length)).toBe(name);
        return `${use.line} ${definitionOf(resolver.evaluator.denote(use))?.kind}`;
      })
      .sort();
  expect(uses("wide")).toEqual(["5 field", "5 parameter", "6 field", "6 variable"]);
  expect(uses("tall")).toEqual(["5 field", "6 field"]);
  expect(uses("MAX")).toEqual(["5 constant", "6 constant"]);
  expect(uses("Size")).toEqual(["5 struct", "6 struct"]);
});

test.each([
  ["functions", [8, 12]],
  ["structs", [6]],
  ["enums", [7]],
  ["traits", [8]],
  ["classes", [6, 7, 8]],
  ["imports", [1, 2, 3]],
  ["macros", [16]],
  ["comments", [4, 10]],
  ["calls", [12, 12]],
])("captures %s", async (captureGroup, lines) => {
  const { answer } = await runTool(
    "tree_sitter_capture",
    { path: "lib.rs", captureGroup },
    makeProject({ "lib.rs": SOURCE }),
  );
  expect(answer.results.map(({ line }) => line)).toEqual(lines);
});
