import { checkCalls } from "../../support/fixture.ts";

test("receivers get their types from declarations, initialisers and results", () =>
  checkCalls(`
    //- Horn.swift
    class Horn {
      init(pitch: Int = 1) {}
      func ring() {}
      static func make() -> Self { fatalError() }
    }
    func spare() -> Horn? { nil }
    //- Door.swift
    struct Door {
      let horn = Horn() // => Horn.init
      var other: Horn { Horn(pitch: 2) } // => Horn.init
      func ring() {
        horn.ring() // => Horn.ring
        self.other.ring() // => Horn.ring
        ring() // => Door.ring
        Horn.make().ring() // => Horn.make, Horn.ring
        spare()?.ring() // => spare, Horn.ring
        spare()!.ring() // => spare, Horn.ring
        (spare() ?? horn).ring() // => spare, Horn.ring
      }
    }
  `));

test("a call after an operator belongs to the last operand", () =>
  checkCalls(`
    //- a.swift
    struct Box { func size() -> Int { 1 }; func inner() -> Box { self }; func has(_ test: () -> Bool) -> Bool { true } }
    func run(box: Box, n: Int) async throws {
      _ = n + box.inner().size() // => Box.inner, Box.size
      _ = n > 1 && box.inner().size() == 2 // => Box.inner, Box.size
      _ = !box.has { true } // => Box.has
      _ = n > 1 || box.has { true } // => Box.has
      _ = try await box.inner().size() // => Box.inner, Box.size
      if n == box.size() { return } // => Box.size
    }
  `));

test("what is outside, unknown or shadowed makes no resolved edge", () =>
  checkCalls(`
    //- a.swift
    import Foundation
    class Jar { func popLast() {}; func feed() {} }
    class Dog { func feed() {} }
    class Fish { func feed(with flakes: Int) {} }
    func wash() {}
    func day(wash: () -> Void, date: Date, jars: [Int]) {
      wash() // => none
      date.feed() // => none
      jars.popLast() // => none
      pick(Jar.self).feed() // => ?Jar.feed, ?Dog.feed
    }
  `));

test("labels, defaults, trailing closures and types choose among overloads", () =>
  checkCalls(`
    //- a.swift
    struct Point {}
    class Map {
      func move(to point: Point) {} // [to]
      func move(by step: Int, twice: Bool = false) {} // [by]
      func move(_ steps: Int...) {} // [many]
      func move(slowly: Bool = true, then done: () -> Void) {} // [then]
      func show(_ text: String) {} // [text]
      func show(_ point: Point) {} // [point]
      static func show(_ text: String) {} // [static]
      static func test() {
        show("a") // => Map.show[static]
      }
    }
    func run(map: Map, point: Point) {
      map.move(to: point) // => Map.move[to]
      map.move(by: 1) // => Map.move[by]
      map.move(1, 2) // => Map.move[many]
      map.move { } // => Map.move[then]
      map.move(slowly: false) { } // => Map.move[then]
      map.show("a") // => Map.show[text]
      map.show(point) // => Map.show[point]
      map.show(guess(point)) // => ?Map.show[text], ?Map.show[point]
      Map.show("a") // => Map.show[static]
    }
  `));

test("a call whose labels are out of date is still found, unless the method may be inherited from outside", () =>
  checkCalls(`
    //- a.swift
    struct Map { init(size: Int) {}; func move(to x: Int) {} }
    class Card: UIView { func layout(for x: Int) {} }
    func run(map: Map, card: Card) {
      map.move(by: 1) // => ?Map.move
      _ = Map(width: 1) // => Map, ?Map.init
      card.layout() // => none
    }
  `));

test("initialisers: written, delegated, inherited and memberwise", () =>
  checkCalls(`
    //- a.swift
    class Base {
      init(size: Int) {} // [size]
      convenience init?(name: String) { // [name]
        self.init(size: 1) // => Base.init[size]
      }
      func open() {}
    }
    class Child: Base {
      init() {
        super.init(size: 2) // => Base.init[size]
      }
      override func open() {
        super.open() // => Base.open
      }
    }
    struct Size { let width: Int }
    extension Size { init(square: Int) { fatalError() } }
    class Box<T> { let item: T; init(_ item: T) {} }
    func run(child: Child) {
      Base(name: "a")?.open() // => Base.init[name], Base.open
      Base.init(size: 1).open() // => Base.init[size], Base.open
      _ = Size(width: 1) // => Size
      _ = Size(square: 1) // => Size.init
      let size: Size = .init(square: 1) // => Size.init
      Box(child).item.open() // => Box.init, Child.open
      Box<Base>(child).item.open() // => Box.init, Base.open
    }
  `));

test("a protocol's value calls the requirement, and a conforming type its own member or the default", () =>
  checkCalls(`
    //- Sounder.swift
    protocol Sounder {
      func ring() // [required]
    }
    extension Sounder {
      func ring() {} // [default]
      func ringTwice() {
        ring() // => Sounder.ring[required]
      }
    }
    struct Bell {}
    struct Horn: Sounder { func ring() {} }
    //- Use.swift
    extension Bell: Sounder {}
    func run<T: Sounder, U>(a: any Sounder, b: T, c: U, bell: Bell, horn: Horn) where U: Sounder {
      a.ring() // => Sounder.ring[required]
      b.ring() // => Sounder.ring[required]
      c.ringTwice() // => Sounder.ringTwice
      bell.ring() // => Sounder.ring[default]
      horn.ring() // => Horn.ring
    }
  `));

test("extensions of types from outside", () =>
  checkCalls(`
    //- a.swift
    import UIKit
    extension UIView {
      func pin() {}
      func pinAll() {
        pin() // => UIView.pin
        layoutIfNeeded() // => none
      }
    }
    extension UIColor { convenience init(hex: Int) {} }
    typealias Image = NSImage
    extension Image {
      static func blank() {
        Image.blank() // => Image.blank
      }
    }
    extension Data { func append(_ text: String) {} }
    extension Array { func second() -> Element { self[1] } }
    class Card: UIView { func flip() {} }
    func run(card: Card, button: UIButton, data: Data, cards: [Card]) {
      card.pin() // => UIView.pin
      UIView().pin() // => UIView.pin
      button.pin() // => ?UIView.pin
      _ = UIColor(hex: 1) // => UIColor.init
      _ = UIColor(white: 1) // => none
      data.append("a") // => Data.append
      data.append(data) // => ?Data.append
      cards.second().flip() // => Array.second, Card.flip
    }
  `));

test("bindings, patterns and closures", () =>
  checkCalls(`
    //- a.swift
    struct Cat { func feed() {} }
    struct Dog { func feed() {} }
    enum Pet { case cat(Cat), dog(name: String, Dog) }
    func fetch(retries: Int = 0, cat: ((Cat) -> Void)? = nil, done: @escaping (Result<Dog, Error>) -> Void) {}
    func run(maybe: Cat?, any: Any, pet: Pet, dogs: [Dog], cats: [String: Cat]) {
      if let cat = maybe { cat.feed() } // => Cat.feed
      if let maybe = any as? Dog {
        maybe.feed() // => Dog.feed
      } else {
        maybe?.feed() // => Cat.feed
      }
      maybe.map { $0.feed() } // => Cat.feed
      let spelled: Optional<Dog> = nil
      spelled?.feed() // => Dog.feed
      guard let maybe, let dog = any as? Dog else { return }
      dog.feed() // => Dog.feed
      maybe.feed() // => Cat.feed
      switch pet {
      case .cat(let it): it.feed() // => Cat.feed
      case let .dog(_, it): it.feed() // => Dog.feed
      }
      if case .cat(let it) = pet { it.feed() } // => Cat.feed
      for (_, cat) in cats { cat.feed() } // => Cat.feed
      cats["a"]?.feed() // => Cat.feed
      dogs.filter { _ in true }.forEach { $0.feed() } // => Dog.feed
      dogs.map { _ in maybe }.first?.feed() // => Cat.feed
      fetch(cat: { $0.feed() }) { result in // => fetch, Cat.feed
        if case let .success(it) = result { it.feed() } // => Dog.feed
      }
    }
  `));

test("a leading dot names a member of the expected type", () =>
  checkCalls(`
    //- a.swift
    enum Shape { case round(Int) }
    struct Color { static func round(_ n: Int) -> Color { fatalError() } }
    struct Style { var shape: Shape }
    func paint(with color: Color) {}
    func run(style: inout Style) -> Shape {
      paint(with: .round(1)) // => paint, Color.round
      style.shape = .round(1) // => Shape.round
      style = Style(shape: .round(2)) // => Style, Shape.round
      return .round(1) // => Shape.round
    }
  `));

test("conditional compilation gives both twins as possible", () =>
  checkCalls(`
    //- a.swift
    class Screen {
      #if os(iOS)
      func draw() {} // [ios]
      #else
      func draw() {} // [mac]
      #endif
    }
    func run(screen: Screen) {
      screen.draw() // => ?Screen.draw[ios], ?Screen.draw[mac]
    }
  `));
