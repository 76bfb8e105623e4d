import { checkPattern, checkUnused } from "../../support/marked.ts";
import { check as checkRename } from "../../support/rename.ts";

test.each([
  ["$A.ring($$$)", "func f() { x = 1 + «a.ring()»; _ = !«b.c.ring(times: 2)»; ring() }"],
  ["move(to: $P)", "«move(to: a)»\nmove(by: a)"],
  ["guard let $X = $Y else { $$$ }", "func f() { «guard let a = b else { return }»\nguard a else { return } }"],
  ["func $F() { $$$ }", "class A { «func a() { b() }»\nfunc c(d: Int) {} }"],
  ["class $C: Base { $$$ }", "«class A: Base { var a = 1 }»\nclass B {}"],
  ["import $M", "«import UIKit»"],
  ["try! $E", "let a = «try! f()»\nlet b = try f()"],
])("the pattern %s", (pattern, marked) => checkPattern("swift", pattern, marked));

test("renaming a requirement takes its default, witnesses and calls along", () =>
  checkRename(
    "Bell.ring",
    "toll",
    `
    //- a.swift
    protocol Sounder { func «ring»() }
    extension Sounder { func «ring»() {} }
    struct Bell: Sounder {}
    extension Bell { func «ring»() {} }
    struct Phone { func ring() {} }
    func run(a: Sounder, b: Bell, c: Phone) { a.«ring»(); b.«ring»(); c.ring() }
  `,
  ));

test("renaming a struct's field changes the label of its memberwise initialiser", () =>
  checkRename(
    "Size.width",
    "span",
    `
    //- a.swift
    struct Size { var «width»: Int }
    func draw(width: Int) { print(Size(«width»: width).«width») }
    draw(width: 1)
  `,
  ));

test("callbacks, witnesses and marked entry points are not unused", () =>
  checkUnused(`
    //- App.swift
    import UIKit
    @main
    class Screen: UIViewController {
      override func viewDidLoad() { _ = Source() }
      @objc func tapped() {}
      private func spare() {} // !dead
      deinit {}
    }
    class Source {}
    extension Source: UITableViewDelegate {
      func tableView(_ view: UITableView, didSelectRowAt path: IndexPath) {}
    }
    func forgotten() {} // !dead
    public func offered() {} // !public
    //- AppTests/ScreenTests.swift
    class ScreenTests: XCTestCase { func testLoads() {} }
  `));
