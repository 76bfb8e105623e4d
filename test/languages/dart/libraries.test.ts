import { checkCalls, checkImports } from "../../support/fixture.ts";

test("package: URIs follow pubspec.yaml, and others the importing file", () =>
  checkImports(`
    //- packages/money/pubspec.yaml
    # name: decoy
    name: "tax" # the package
    //- packages/money/lib/rate.dart
    export 'src/sum.dart'; // => packages/money/lib/src/sum.dart
    part 'rate.g.dart'; // => packages/money/lib/rate.g.dart
    //- packages/money/lib/rate.g.dart
    part of 'rate.dart'; // => none
    //- packages/money/lib/src/sum.dart
    import "../rate.dart" deferred as rate; // => packages/money/lib/rate.dart
    //- tax/lib/rate.dart
    //- app/main.dart
    import 'package:tax/rate.dart' show a; // => packages/money/lib/rate.dart
    import 'stub.dart' if (dart.library.io) 'io.dart'; // => app/stub.dart, app/io.dart
    import 'package:http/http.dart' as http; // => external:package:http/http.dart
    import 'dart:io'; // => external:dart:io
    import 'gone.dart'; // => unresolved:gone.dart
    //- app/stub.dart
    //- app/io.dart
  `));

test("show, hide, prefixes and exports decide what a name means", () =>
  checkCalls(`
    //- a.dart
    export 'barrel.dart';
    void mix() {}
    void stir() {}
    void _secret() {}
    //- b.dart
    void mix() {}
    void stir() {}
    void pour() {}
    //- barrel.dart
    import 'b.dart';
    export 'a.dart' hide stir;
    export 'b.dart' show stir;
    //- main.dart
    import 'barrel.dart';
    import 'dart:math' as other;
    import 'b.dart' as other;
    void main() {
      mix(); // => a.dart:mix
      stir(); // => b.dart:stir
      other.mix(); // => b.dart:mix
      other.max(1, 2); // => none
      pour(); // => none
      _secret(); // => none
    }
  `));

test("parts share their library's names and imports", () =>
  checkCalls(`
    //- tax.dart
    void rate() {}
    //- shop.dart
    library my.shop;
    import 'tax.dart';
    part 'src/till.dart';
    part 'src/door.dart';
    void _open() {
      _count(); // => _count
    }
    //- src/till.dart
    part of '../shop.dart';
    void _count() {
      rate(); // => rate
    }
    //- src/door.dart
    part of my.shop;
    void knock() {
      _open(); // => _open
      _count(); // => _count
    }
  `));

test("cycles of parts, supertypes and typedefs end", () =>
  checkCalls(`
    //- a.dart
    part of 'b.dart';
    part 'b.dart';
    class A extends B with A { void ring() {} }
    class B extends A {}
    typedef C = D;
    typedef D = C;
    void run(B b, C c) {
      b.ring(); // => A.ring
      c.ring(); // => ?A.ring
    }
    //- b.dart
    part of 'a.dart';
    part 'a.dart';
  `));
