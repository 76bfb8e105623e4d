import { expect, test } from "@jest/globals";
import { checkImports } from "../../support/fixture.ts";

test("an import loads a package's files, without its tests and scripts", () =>
  checkImports(`
    //- go.mod
    module "example.com/m" // the shop
    //- main.go
    package main
    import (
      "example.com/m/tax" // => tax/a.go, tax/b_windows.go
      _ "example.com/m/errors" // => errors/errors.go
      "errors" // => external:errors
      "example.com/m/gone" // => unresolved:example.com/m/gone
      "example.com/m/v2/tax" // => external:example.com/m/v2/tax
    )
    //- errors/errors.go
    package errors
    //- tax/a.go
    package tax
    //- tax/b_windows.go
    package tax
    //- tax/a_test.go
    package tax
    //- tax/_draft.go
    package tax
    //- tax/generate.go
    //go:build ignore

    package main
  `));

test("go.work says which of two modules of one path is meant", () =>
  checkImports(`
    //- go.work
    go 1.22
    use (
      ./app
      ./new // not ./old
    )
    //- app/go.mod
    module example.com/app
    //- app/main.go
    package main
    import "example.com/lib" // => new/lib.go
    //- new/go.mod
    module example.com/lib
    //- new/lib.go
    package lib
    //- old/go.mod
    module example.com/lib
    //- old/lib.go
    package lib
  `));

test("replacements and nested modules", () =>
  checkImports(`
    //- go.mod
    module example.com/m
    replace other.org/kit v1.0.0 => ./forks/kit
    //- main.go
    package main
    import "other.org/kit/gear" // => forks/kit/gear/gear.go
    import "example.com/m/tools/v2" // => tools/tools.go
    //- forks/kit/gear/gear.go
    package gear
    //- tools/go.mod
    module example.com/m/tools/v2
    //- tools/tools.go
    package tools
  `));

test("without go.mod, a path is a folder under src, or relative", () =>
  checkImports(`
    //- src/example.com/app/main.go
    package main
    import "example.com/lib" // => src/example.com/lib/lib.go
    import "../lib" // => src/example.com/lib/lib.go
    //- src/example.com/lib/lib.go
    package lib
  `));

test("a missing go.mod is said, and its imports are not passed off as outside", async () => {
  const { notes } = await checkImports(`
    //- main.go
    package main
    import "example.com/m/tax" // => unresolved:example.com/m/tax
    //- tax/tax.go
    package tax
  `);
  expect(notes.join()).toContain("No go.mod");
});

test.each([
  ["bad/go.mod", "go 1.22"],
  ["bad/go.mod", "module example.com/bad\n    require ("],
  ["go.work", "use ("],
])("a broken %s gives a note and the rest of the answer", async (path, text) => {
  const { notes } = await checkImports(`
    //- ${path}
    ${text}
    //- bad/bad.go
    package bad
    import "example.com/good/tax" // => good/tax/tax.go
    //- good/go.mod
    module example.com/good
    //- good/tax/tax.go
    package tax
  `);
  expect(notes.join()).toContain(path);
});
