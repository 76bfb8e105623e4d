import { runTool } from "../../support/canopy.ts";
import { checkCalls, checkImports, checkInheritance, filesOf } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

const MANIFEST = `
    //- Package.swift
    let package = Package(name: "Shop", targets: [
      // .target(name: "Tax", path: "decoy"),
      .target(name: "Tax", path: "./libs/tax/"),
      .target(name: "my-app", dependencies: [.target(name: "Tax")]),
    ])`;

test("an import loads the files of a SwiftPM target", () =>
  checkImports(`${MANIFEST}
    //- libs/tax/Rate.swift
    public struct Rate {}
    //- libs/tax/deep/Sum.swift
    //- decoy/Rate.swift
    //- Sources/my-app/main.swift
    import Tax // => libs/tax/Rate.swift, libs/tax/deep/Sum.swift
    import Foundation // => external:Foundation
    import struct Tax.Rate // => libs/tax/Rate.swift, libs/tax/deep/Sum.swift
    //- Tests/AppTests/A.swift
    @testable import my_app // => Sources/my-app/main.swift
  `));

test("access levels, @testable and @_exported decide what a name means", () =>
  checkCalls(`${MANIFEST}
    //- libs/tax/Rate.swift
    @_exported import Umbrella
    public func rate() {}
    public func total() {}
    func inner() {}
    private func hidden() {}
    //- Sources/Umbrella/All.swift
    @_exported import Tax
    //- Sources/Other/Rate.swift
    public func rate() {}
    public func unseen() {}
    //- Sources/my-app/Total.swift
    func total(of n: Int) {}
    private func hidden() {}
    //- Sources/my-app/main.swift
    import Umbrella
    rate() // => libs/tax/Rate.swift:rate
    total() // => libs/tax/Rate.swift:total
    total(of: 1) // => Sources/my-app/Total.swift:total
    inner() // => none
    hidden() // => none
    unseen() // => none
    //- Tests/TaxTests/A.swift
    @testable import Tax
    func test() {
      inner() // => inner
      Tax.rate() // => libs/tax/Rate.swift:rate
      hidden() // => none
    }
  `));

test("an Xcode project or a podspec is one module, apart from its tests", () =>
  checkCalls(`
    //- ios/App.xcodeproj/project.pbxproj
    //- ios/Shared/Log.swift
    func log() {}
    //- ios/App/Main.swift
    import Kit
    func start() {
      log() // => ios/Shared/Log.swift:log
      load() // => load
      helper() // => none
    }
    //- ios/AppTests/A.swift
    @testable import App
    func helper() {
      start() // => start
    }
    //- kit/Kit.podspec
    //- kit/src/Kit.swift
    func log() {}
    public func load() {}
  `));

const KIN = `
    //- a.swift
    protocol Named {}
    protocol Sounder: Named { // => Named
      func ring(times: Int)
    }
    extension Sounder {
      func ring(times: Int) {}
    }
    class Base {}
    class Horn: Base, Named {} // => Base, implements Named
    class Siren: Named {} // => implements Named
    enum Tone: String, Named { case low } // => implements Named
    struct Bell {
      func ring(loudly: Int) {}
    }
    extension Bell: Sounder {} // => implements Sounder
    //- b.swift
    extension Bell {
      func ring(times: Int) {}
    }
`;

test("superclasses and conformances", () => checkInheritance(KIN));

test("a requirement is implemented by its default and by witnesses with its labels, in any extension", async () => {
  const args = { relation: "implementations", targets: ["a.swift:3"] };
  const { answer } = await runTool("code_refs", args, makeProject(filesOf(KIN)));
  expect(answer.results.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(["a.swift:6", "b.swift:2"]);
});

test("cycles of supertypes, aliases and extensions end", () =>
  checkCalls(`
    //- a.swift
    class A: B { func ring() {} }
    class B: A {}
    typealias C = D
    typealias D = C
    extension C: C { func other() {} }
    extension A.A { struct A {} }
    func run(b: B, c: C) {
      b.ring() // => A.ring
      c.ring() // => ?A.ring
    }
  `));
