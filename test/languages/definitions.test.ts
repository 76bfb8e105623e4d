// What Go, Python and Ruby files define, and what their capture groups match.
import { describe, expect, test } from "@jest/globals";
import { Flag } from "../../src/native/facts/index.ts";
import { runTool } from "../support/canopy.ts";
import { openFiles } from "../support/fixture.ts";
import { makeProject } from "../support/project.ts";

const GO = `package shop
import "fmt"
// Till counts.
type Till struct {
  // Sum so far.
  Sum int
}
type (
  // Payer pays.
  Payer interface{ Pay() }
  cents = int
)
// Not a doc.

func helper(a, b int) { fmt.Println() }
// Add adds.
func (t *Till) Add() {}
`;

const PYTHON = `import os
from .tax import rate
class Till:
    """Counts."""
    @staticmethod
    def make(a, b=1):
        """Makes."""
        return Till()
    # Sums.
    @property
    def sum(self): pass
async def _helper(): pass
`;

const RUBY = `require "json"
# Counts.
class Till
  LIMIT = 1
  # Makes.
  def self.make(a, b = 1) = new(a)
  private
  def helper; end
end
module Shop; end
`;

const LANGUAGES = [
  {
    path: "a.go",
    text: GO,
    definitions: {
      Till: "struct exported // Till counts.",
      Sum: "field exported // Sum so far.",
      Payer: "interface exported // Payer pays.",
      cents: "type",
      helper: "function (a, b)",
      Add: "method exported // Add adds.",
    },
    groups: {
      functions: ["helper"],
      methods: ["Pay", "Add"],
      structs: ["Till"],
      interfaces: ["Payer"],
      classes: ["Till", "Payer"],
      types: ["Till", "Payer", "cents"],
      imports: ["fmt"],
      calls: ["fmt.Println"],
      comments: ["// Till counts.", "// Sum so far.", "// Payer pays.", "// Not a doc.", "// Add adds."],
    },
  },
  {
    path: "a.py",
    text: PYTHON,
    definitions: {
      Till: 'class """Counts."""',
      make: 'method static (a, b) """Makes."""',
      sum: "property",
      _helper: "function private async",
    },
    groups: {
      functions: ["make", "sum", "_helper"],
      classes: ["Till"],
      decorators: ["staticmethod", "property"],
      imports: ["os", ".tax"],
      calls: ["Till"],
      comments: ['"""Counts."""', '"""Makes."""', "# Sums."],
    },
  },
  {
    path: "a.rb",
    text: RUBY,
    definitions: {
      Till: "class # Counts.",
      LIMIT: "constant",
      make: "method static (a, b) # Makes.",
      helper: "method private",
      Shop: "module",
    },
    groups: {
      methods: ["make", "helper"],
      functions: ["make", "helper"],
      classes_and_modules: ["Till", "Shop"],
      classes: ["Till", "Shop"],
      constants: ["LIMIT"],
      requires: ['"json"'],
      imports: ['"json"'],
      calls: ["require", "new"],
      comments: ["# Counts.", "# Makes."],
    },
  },
];

function summaryOf(definition) {
  const flags = ["exported", "private", "static", "async"].filter((flag) => definition.is(Flag[flag]));
  const parameters = definition.parameters.map(({ name }) => name).join(", ");
  return [definition.kind, ...flags, parameters && `(${parameters})`, definition.rawDoc].filter(Boolean).join(" ");
}

describe.each(LANGUAGES)("$path", ({ path, text, definitions, groups }) => {
  test("definitions have their kinds, flags, parameters and docs", async () => {
    const file = (await openFiles({ [path]: text })).codebase.snapshot.source(path);
    const found = Object.keys(definitions).map((name) => [name, summaryOf(file.declarations(name)[0])]);
    expect(Object.fromEntries(found)).toEqual(definitions);
  });

  test.each(Object.entries(groups))("the group %s", async (captureGroup, expected) => {
    const { answer } = await runTool("tree_sitter_capture", { path, captureGroup }, makeProject({ [path]: text }));
    expect(answer.results.map((row) => row.name ?? row.text)).toEqual(expected);
  });
});

test.each([
  ["a.js", "class A {\n/** Rings. */\n\nring() {}\n}", "/** Rings. */"],
  ["A.java", "class A {\r\n/** Rings. */\r\n\r\nvoid ring() {}\r\n}", "/** Rings. */"],
  ["a.c", "int a;\n/** Rings. */\n\nvoid ring() {}", "/** Rings. */"],
  ["a.c", "int a;\n/* Sounds */\n\nvoid ring() {}", ""],
  ["a.js", "/** All about bells. */\n\nfunction ring() {}", ""],
  ["a.js", "let a;\n/** @typedef {string} Tone */\n\nfunction ring() {}", ""],
])("across a blank line, only a doc with no other subject attaches: %s %j", async (path, text, doc) => {
  const file = (await openFiles({ [path]: text })).codebase.snapshot.source(path);
  expect(file.definitions.find(({ name }) => name === "ring").rawDoc).toBe(doc);
});

test.each([
  ["a.scala", "object A:\n  def ring() =\n    1\n\n  /** Goes. */\n  def go() = 2\n", 3],
  ["a.scala", "def ring() =\n  1\n\n// Other.\ndef go() = 2\n", 2],
  ["a.scala", "def ring() =\n  1\n\n\n", 2],
  ["a.py", "def ring():\n    pass\n    # Its own.\n\n# Other.\ndef go(): pass\n", 3],
])("a definition that nothing closes ends with its own text: %s %j", async (path, text, endLine) => {
  const file = (await openFiles({ [path]: text })).codebase.snapshot.source(path);
  expect(file.definitions.find(({ name }) => name === "ring").endLine).toBe(endLine);
});
