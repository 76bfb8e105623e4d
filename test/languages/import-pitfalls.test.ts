// Imports that matching by file name gets wrong, each in every language where it can arise.
import { describe, test } from "@jest/globals";
import { checkCalls } from "../support/fixture.ts";

const asFixture = (files: Record<string, string>) =>
  Object.entries(files)
    .map(([path, text]) => `//- ${path}\n${text}\n`)
    .join("");

const inEach = (title: string, projects: Record<string, Record<string, string>>) =>
  describe(title, () => {
    test.each(Object.entries(projects))("%s", (_, files) => checkCalls(asFixture(files)));
  });

const inheritedAlias = (extension: string, config: string) => ({
  "base.json": '{ /* shared */ "compilerOptions": { "baseUrl": "libs", "paths": { "~/*": ["*"], } } }',
  [`app/${config}`]: '{ "extends": "../base.json" }',
  [`app/main.${extension}`]: `import { tax } from "~/tax";\ntax(); // => libs/tax.${extension}:tax`,
  [`libs/tax.${extension}`]: "export function tax() {}",
  [`decoy/tax.${extension}`]: "export function tax() {}",
});

const includePath = (extension: string) => ({
  "compile_commands.json": `[{ "directory": ".", "file": "app/main.${extension}", "command": "cc -Ilibs -c" }]`,
  [`app/main.${extension}`]: '#include "tax.h"\nvoid f(void) { tax(); } // => libs/tax.h:tax',
  "libs/tax.h": "static void tax(void) {}",
  "decoy/tax.h": "static void tax(void) {}",
});

inEach("settings decide between files of one name", {
  typescript: inheritedAlias("ts", "tsconfig.json"),
  javascript: inheritedAlias("js", "jsconfig.json"),
  python: {
    "pyproject.toml": '# shared\n[tool.setuptools.packages.find]\nwhere = ["libs",]',
    "app/main.py": "from tax import tax\ntax()  # => libs/tax.py:tax",
    "libs/tax.py": "def tax(): pass",
    "decoy/tax.py": "def tax(): pass",
  },
  go: {
    "app/go.mod": "module x.org/app\nreplace x.org/tax => ../libs // shared",
    "app/main.go": 'package main\nimport "x.org/tax"\nfunc f() { tax.Tax() } // => libs/tax.go:Tax',
    "libs/tax.go": "package tax\nfunc Tax() {}",
    "decoy/go.mod": "module x.org/tax",
    "decoy/tax.go": "package tax\nfunc Tax() {}",
  },
  rust: {
    "Cargo.toml": '[workspace]\nmembers = ["app"]\n[workspace.dependencies]\ntax = { path = "libs", package = "levy" }',
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\ntax.workspace = true',
    "app/src/main.rs": "fn main() { tax::tax() } // => libs/src/lib.rs:tax",
    "libs/Cargo.toml": '[package]\nname = "levy"',
    "libs/src/lib.rs": "pub fn tax() {}",
    "decoy/Cargo.toml": '[package]\nname = "tax"',
    "decoy/src/lib.rs": "pub fn tax() {}",
  },
  java: {
    "app/Main.java": "import libs.Tax;\nclass Main { void f() { Tax.add(); } } // => libs/Tax.java:Tax.add",
    "libs/Tax.java": "package libs;\npublic class Tax { public static void add() {} }",
    "decoy/Tax.java": "package decoy;\npublic class Tax { public static void add() {} }",
  },
  c: includePath("c"),
  cpp: includePath("cc"),
});

const workspace = (extension: string) => ({
  "packages/ui/package.json": `{ "name": "@shop/ui", "exports": "./src/main.${extension}" }`,
  [`packages/ui/src/main.${extension}`]: "export function draw() {}",
  "package.json": '{ "workspaces": ["packages/*"] }',
  [`packages/app/a.${extension}`]: 'import { draw } from "@shop/ui";\ndraw(); // => draw',
});

const library = (extension: string) => ({
  "ui/include/ui/main.h": "void draw(void);",
  [`ui/main.${extension}`]: '#include "ui/main.h"\nvoid draw(void) {}',
  [`app/a.${extension}`]: `#include <ui/main.h>\nvoid f(void) { draw(); } // => ui/main.${extension}:draw`,
});

inEach("a package of the workspace is reached with nothing installed", {
  typescript: workspace("ts"),
  javascript: workspace("js"),
  python: {
    "ui/pyproject.toml": "",
    "ui/src/shop_ui/__init__.py": "def draw(): pass",
    "app/a.py": "import shop_ui\nshop_ui.draw()  # => draw",
  },
  go: {
    "go.work": "use ./ui\nuse ./app",
    "ui/go.mod": "module shop/ui",
    "ui/ui.go": "package ui\nfunc Draw() {}",
    "app/go.mod": "module shop/app",
    "app/a.go": 'package app\nimport "shop/ui"\nfunc f() { ui.Draw() } // => Draw',
  },
  rust: {
    "ui/Cargo.toml": '[package]\nname = "shop-ui"\n[lib]\npath = "main.rs"',
    "ui/main.rs": "pub fn draw() {}",
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nshop-ui = { path = "../ui" }',
    "app/src/main.rs": "fn main() { shop_ui::draw() } // => draw",
  },
  java: {
    "ui/src/main/java/shop/ui/Pen.java": "package shop.ui;\npublic class Pen { public static void draw() {} }",
    "app/src/main/java/A.java": "import shop.ui.*;\nclass A { void f() { Pen.draw(); } } // => Pen.draw",
  },
  c: library("c"),
  cpp: library("cc"),
  ruby: {
    "ui/ui.gemspec": "",
    "ui/lib/ui.rb": "module Ui; def self.draw; end; end",
    "app/a.rb": 'require "ui"\nUi.draw # => Ui.draw',
  },
});

const barrel = (extension: string) => ({
  [`core.${extension}`]: 'export function mix() {}\nexport * from "./index.js";',
  [`index.${extension}`]: 'export { mix as blend } from "./core.js";\nexport * from "./core.js";',
  [`a.${extension}`]: 'import { blend } from "./index.js";\nblend(); // => mix',
});

inEach("a re-export leads to the definition, also in a cycle", {
  typescript: barrel("ts"),
  javascript: barrel("js"),
  python: {
    "pk/impl.py": "from pk import *\ndef grind(): pass",
    "pk/__init__.py": "from .impl import grind as mill\nfrom .impl import *",
    "a.py": "import pk\npk.mill()  # => grind",
  },
  go: {
    "go.mod": "module x.org/m",
    "core/core.go": 'package core\nimport . "x.org/m/index"\ntype Mixer int\nfunc (Mixer) Mix() {}',
    "index/index.go": 'package index\nimport . "x.org/m/core"\ntype Blender = Mixer',
    "a.go": 'package m\nimport "x.org/m/index"\nfunc f(b index.Blender) { b.Mix() } // => Mixer.Mix',
  },
  rust: {
    "parts.rs": "pub use crate::index::*;\npub fn mix() {}",
    "index.rs": "pub use crate::parts::{mix as blend, *};",
    "lib.rs": "mod parts; mod index;\nfn f() { index::blend() } // => mix",
  },
  java: {
    "p/Core.java": "package p;\nimport static p.Index.*;\npublic class Core { public static void mix() {} }",
    "p/Index.java": "package p;\nimport static p.Core.*;\npublic class Index extends Core {}",
    "A.java": "import static p.Index.mix;\nclass A { void f() { mix(); } } // => Core.mix",
  },
  c: {
    "core.h": '#include "index.h"\nstatic void mix(void) {}',
    "index.h": '#include "core.h"',
    "a.c": '#include "index.h"\nvoid f(void) { mix(); } // => mix',
  },
  cpp: {
    "core.hpp": '#include "index.hpp"\nnamespace core { using namespace index; inline void mix() {} }',
    "index.hpp": '#include "core.hpp"\nnamespace index { using namespace core; }',
    "a.cc": '#include "index.hpp"\nnamespace blend = index;\nvoid f() { blend::mix(); } // => core.mix',
  },
  ruby: {
    "core.rb": 'require_relative "index"\nmodule Core; def self.mix; end; end',
    "index.rb": 'require_relative "core"\nBlend = Core',
    "a.rb": "Blend.mix # => Core.mix",
  },
});

const commonJs = (extension: string) => ({
  "package.json": '{ "main": "u.js" }',
  "u.js": "exports.trimEnds = function () {};",
  [`v.${extension}`]: 'var trimEnds = require("./u").trimEnds;\ntrimEnds(); // => u.js:trimEnds',
  [`test/w.${extension}`]: 'require("..").trimEnds(); // => u.js:trimEnds',
});

inEach("a CommonJS export is one definition", { javascript: commonJs("js"), typescript: commonJs("ts") });
