import { runTool } from "../../support/canopy.ts";
import { checkPattern, checkUnused } from "../../support/marked.ts";
import { makeProject } from "../../support/project.ts";
import { check as checkRename } from "../../support/rename.ts";

test.each([
  ["$A.ring($$$)", "void f() { x = 1 + «a.ring()»; «b.c.ring(times: 2)»; ring(); }"],
  ["Text($S, style: $T)", "var a = [«Text('a', style: b)», Text('c')];"],
  ["if ($A) return $B;", "int f() { «if (a) return 1;» if (a) g(); }"],
  ["void $F() { $$$ }", "«void a() { b(); }»\nclass C { «void d() {}» int e() {} }"],
  ["class $C extends Base { $$$ }", "«class A extends Base { int a = 1; }»\nclass B {}"],
  ["import $M;", "«import 'a.dart';»"],
])("the pattern %s", (pattern, marked) => checkPattern("dart", pattern, marked));

const BOX = `
    //- box.dart
    class ‹Box› {
      int «size»;
      ‹Box›({required this.«size»});
      ‹Box›.sized(int size) : «size» = size;
    }
    //- a.dart
    import 'box.dart' show ‹Box›;
    class Crate extends ‹Box› { Crate({super.«size»}); }
    void run(int size) {
      print(‹Box›(«size»: size)..«size» = ‹Box›.sized(1).«size»);
      print('\${Crate(«size»: 1).«size»}');
    }
`;

test("renaming a field changes the parameters that set it, and their labels", () =>
  checkRename("Box.size", "span", BOX.replace(/[‹›]/g, "")));

test("renaming a class changes its constructors and `show`", () =>
  checkRename("box.dart:1", "Tin", BOX.replace(/[«»]/g, "").replaceAll("‹", "«").replaceAll("›", "»")));

test("the overview starts at main, and takes no label for a symbol", async () => {
  const root = makeProject({
    "bin/run.dart": "import '../lib/tap.dart';\nvoid main() => tap(key: 'a');\n",
    "lib/tap.dart": "void tap({\n  String? key,\n}) {}\n",
  });
  const { text } = await runTool("code_map", { view: "overview" }, root);
  expect(text).toContain("bin/run.dart:2 (main function)");
  expect(text).toContain("lib/tap.dart:1");
  expect(text).not.toContain("lib/tap.dart:2");
});

test("main, overrides and tear-offs are not unused", () =>
  checkUnused(`
    //- lib/main.dart
    import 'package:flutter/material.dart';
    void main() => runApp(Home());
    class Home extends StatelessWidget {
      @override
      Widget build(BuildContext context) => Button(onTap: _tapped);
      void _tapped() {}
      void _spare() {} // !dead
    }
    void offered() {} // !public
  `));
