import { expect, test } from "@jest/globals";
import { impactOf } from "../../src/analysis/impact.ts";
import { qualifiedName } from "../../src/analysis/naming.ts";
import { findSymbols, parseSymbol } from "../../src/analysis/symbols.ts";
import { openFixture } from "../support/fixture.ts";

async function impactIn(fixture: string) {
  const { codebase } = await openFixture(fixture);
  return (symbol: string, options = {}) => {
    const { affected, testFiles, isCut } = impactOf(codebase, findSymbols(codebase, parseSymbol(symbol)), options);
    const mark = ({ confidence }) => (confidence === "possible" ? "?" : "");
    const spell = (each) =>
      `${each.depth} ${mark(each)}${each.symbol ? qualifiedName(codebase, each.symbol) : each.file.path}`;
    return {
      production: affected.filter(({ isTest }) => !isTest).map(spell),
      tests: affected.filter(({ isTest }) => isTest).map(spell),
      run: testFiles.map((each) => mark(each) + each.path),
      isCut,
    };
  };
}

test("follows interfaces, variables and cycles to the tests", async () => {
  const impact = await impactIn(`
    //- src/store.ts
    export interface Store { save(): void }
    export class Disk implements Store { save() { encode(); } }
    export class Memory implements Store { save() {} }
    export function encode() {}
    //- src/index.ts
    export { encode } from "./store";
    //- src/app.ts
    import { type Store, Memory } from "./store";
    export function persist(store: Store) { store.save(); retry(store); }
    function retry(store: Store) { persist(store); }
    export function forget(memory: Memory) { memory.save(); }
    export const jobs = [persist];
    //- test/helpers.ts
    import { jobs } from "../src/app";
    export function runAll() { return jobs; }
    //- test/app.test.ts
    import { runAll } from "./helpers";
    it("runs", () => runAll());
    //- test/other.test.ts
    import { forget } from "../src/app";
    it("forgets", () => forget(null));
  `);
  expect(impact("encode")).toEqual({
    production: ["1 Disk.save", "1 src/index.ts", "2 persist", "3 retry", "3 jobs"],
    tests: ["4 runAll", "5 test/app.test.ts"],
    run: ["test/app.test.ts"],
    isCut: false,
  });
  expect(impact("encode", { maxDepth: 1 })).toMatchObject({ run: [], isCut: true });
  expect(impact("Store.save", { maxDepth: 1 }).production).toEqual(["1 persist", "1 Disk.save", "1 Memory.save"]);
  expect(impact("Store.save", { maxDepth: 1, overrides: false }).production).toEqual(["1 persist"]);
});

test("keeps guesses apart, and finds tests through fixtures and top-level code", async () => {
  const impact = await impactIn(`
    //- zoo.py
    class Cat:
        def feed(self): pass
    def go(x): x.feed()
    def day(): go(None)
    def routes(app):
        @app.get("/")
        def index(): Cat().feed()
    //- boot.py
    from zoo import routes
    routes(None)
    //- tests/conftest.py
    from zoo import Cat
    def fed(): Cat().feed()
    //- tests/test_fed.py
    def test_fed(fed): assert fed
    //- tests/test_boot.py
    import boot
    //- tests/test_day.py
    from zoo import day
    def test_day(): day()
  `);
  expect(impact("Cat.feed")).toMatchObject({
    production: ["1 routes.index", "2 routes", "3 boot.py", "1 ?go", "2 ?day"],
    run: ["?tests/test_fed.py", "?tests/test_day.py", "?tests/test_boot.py"],
  });
});

test("a type stands for its members, and Rust's tests may share the file", async () => {
  const impact = await impactIn(`
    //- go.mod
    module shop
    //- box.go
    package shop
    type Box struct{}
    //- open.go
    package shop
    func (b *Box) Open() {}
    func Make() *Box { return nil }
    //- open_test.go
    package shop
    func TestOpen() { Make().Open() }
    //- src/lib.rs
    pub fn add() {}
    #[cfg(test)]
    mod tests {
        #[test]
        fn adds() { super::add(); }
    }
  `);
  expect(impact("Box")).toMatchObject({ production: ["1 Make"], tests: ["1 TestOpen"], run: ["open_test.go"] });
  expect(impact("add")).toMatchObject({ production: [], tests: ["1 tests.adds"], run: ["src/lib.rs"] });
});
