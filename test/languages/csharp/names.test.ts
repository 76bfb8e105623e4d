import { checkCalls, checkImports, checkInheritance } from "../../support/fixture.ts";

const LIBRARY = `
    //- lib/Tax.cs
    namespace Shop.Money;
    public static class Tax { public static void Add() {} }
    //- lib/Purse.cs
    namespace Shop.Money;
    public class Purse<T> { public void Open() {} }
    //- lib/Rounding.cs
    namespace Shop.Money;
    public static class Rounding { public static int Round(this int n) => n; }
    //- Decoy.cs
    namespace Other;
    public static class Tax { public static void Add() {} }`;

test("a name is found in the namespaces around it, then through their usings", () =>
  checkCalls(`${LIBRARY}
    //- a.cs
    using Other;
    using Levy = Shop.Money.Tax;
    using Cash = Shop.Money;
    using Coins = Shop.Money.Purse<int>;
    using static Shop.Money.Tax;
    namespace Shop {
      class A {
        void F(Coins coins, Shop.Money.Purse<A> purse) {
          Tax.Add(); // => Decoy.cs:Tax.Add
          Levy.Add(); // => lib/Tax.cs:Tax.Add
          Cash.Tax.Add(); // => lib/Tax.cs:Tax.Add
          Money.Tax.Add(); // => lib/Tax.cs:Tax.Add
          global::Shop.Money.Tax.Add(); // => lib/Tax.cs:Tax.Add
          Add(); // => lib/Tax.cs:Tax.Add
          coins.Open(); // => Purse.Open
          purse.Open(); // => Purse.Open
          Far.Tax.Add(); // => none
          1.Round(); // => none
        }
      }
      namespace Money.Deep {
        class B { void F() { Tax.Add(); 1.Round(); } } // => lib/Tax.cs:Tax.Add, Rounding.Round
      }
      namespace Inner {
        using Money;
        class C { void F() { Tax.Add(); } } // => lib/Tax.cs:Tax.Add
      }
    }
  `));

test("global usings, written or in the project file, hold in their own project", () =>
  checkCalls(`${LIBRARY}
    //- one/one.csproj
    <Project />
    //- one/Usings.cs
    global using Shop.Money;
    //- one/Program.cs
    Tax.Add(); // => lib/Tax.cs:Tax.Add
    //- two/two.csproj
    <Project><ItemGroup><!-- <Using Include="Shop.Money" /> --><Using Include="Other" /></ItemGroup></Project>
    //- two/Program.cs
    Tax.Add(); // => Decoy.cs:Tax.Add
    //- three/three.csproj
    <Project />
    //- three/Program.cs
    Tax.Add(); // => none
  `));

test("a using loads the files that are used through it", () =>
  checkImports(`${LIBRARY}
    //- a.cs
    using System.Linq; // => external:System.Linq
    using Shop.Money; // => lib/Tax.cs, lib/Rounding.cs
    using Levy = Other.Tax; // => Decoy.cs
    using static Other.Tax; // => Decoy.cs
    class A { void F() { Tax.Add(); 1.Round(); } }
  `));

test("a using of the project's namespace through which nothing is used is not external", async () => {
  const { graph } = await checkImports(`${LIBRARY}
    //- a.cs
    using Shop.Money; // => none
  `);
  expect(graph.edges).toEqual([]);
});

test("a partial type is one within its project, and apart from its generic namesake", () =>
  checkCalls(`
    //- one/one.csproj
    <Project />
    //- one/Box.cs
    partial class Box<T> { T item; partial void Hook(); public void Shut() {} }
    partial class Box { public void Open() {} } // [plain]
    //- one/Box.More.cs
    partial class Box<T> {
      public T Open() { Shut(); Hook(); return item; } // => Box.Shut, one/Box.More.cs:Box.Hook
      partial void Hook() {}
    }
    class Use {
      void F(Box<Box> box) {
        var inner = box.Open(); // => one/Box.More.cs:Box.Open
        inner.Open(); // => Box.Open[plain]
      }
    }
    //- two/two.csproj
    <Project />
    //- two/Box.cs
    partial class Box { public void Open() {} void F() { Open(); } } // => two/Box.cs:Box.Open
  `));

test("a base list inherits from a class and implements interfaces", () =>
  checkInheritance(`
    //- a.cs
    interface IDoor {} /* [plain] */
    interface IDoor<T> : IDoor {} // => IDoor[plain]
    class Base(int n) {}
    class Door(int n) : Base(n), IDoor {} // => Base, implements IDoor[plain]
    record Point(int X);
    record Pixel(int X) : Point(X); // => Point
    struct Latch : IDoor {} // => implements IDoor[plain]
  `));
