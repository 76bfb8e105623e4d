import { runTool } from "../../support/canopy.ts";
import { checkCalls, checkImports, checkInheritance, filesOf } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

const LIBRARY = String.raw`
    //- lib/Tax.php
    <?php
    namespace Shop\Money;
    class Tax { static function add() {} }
    //- lib/functions.php
    <?php
    namespace Shop\Money;
    const RATE = 1;
    function round() {}
    function Tax() {}
    //- decoy.php
    <?php
    class Tax { static function add() {} }
    if (!function_exists('helper')) { function helper() {} }`;

test("a name is found through imports, its namespace, and for a function the global one", () =>
  checkCalls(String.raw`${LIBRARY}
    //- app.php
    <?php
    namespace Shop;
    use Shop\Money\Tax as Levy, Shop\Money as Cash;
    use function Shop\Money\{round as near, Tax};
    use Shop\{Money\Tax as Duty};
    Levy::add(); // => lib/Tax.php:Tax.add
    Duty::add(); // => lib/Tax.php:Tax.add
    Cash\Tax::add(); // => lib/Tax.php:Tax.add
    Money\Tax::add(); // => lib/Tax.php:Tax.add
    namespace\Money\Tax::add(); // => lib/Tax.php:Tax.add
    \Shop\Money\Tax::add(); // => lib/Tax.php:Tax.add
    \Tax::add(); // => decoy.php:Tax.add
    \Money\Tax::add(); // => none
    Tax::add(); // => none
    Tax(); // => lib/functions.php:Tax
    near(); // => round
    round(); // => none
    helper(); // => helper
  `));

test("each namespace of a file has its own names and imports", () =>
  checkCalls(String.raw`
    //- plain.php
    <?php
    namespace A;
    use C\Gear as Part;
    function f() {} // [a]
    Part::spin(); // => C.Gear.spin
    namespace B;
    function f() {} // [b]
    f(); // => f[b]
    \A\f(); // => f[a]
    Part::spin(); // => none
    //- braced.php
    <?php
    namespace C { class Gear { static function spin() {} } }
    namespace {
      use C\Gear;
      Gear::spin(); // => C.Gear.spin
    }
  `));

test("use and require lead to files", () =>
  checkImports(String.raw`${LIBRARY}
    //- bin/app.php
    <?php
    use Shop\Money\Tax; // => lib/Tax.php
    use function Shop\Money\Tax; // => lib/functions.php
    use Shop\Money\{Tax as Levy, const RATE}; // => lib/Tax.php, lib/functions.php
    use Tax as Plain; // => decoy.php
    use Psr\Log\Tax as Far; // => external:Psr\Log
    require __DIR__ . '/../lib/Tax.php'; // => lib/Tax.php
    require_once(dirname(__FILE__, 2) . DIRECTORY_SEPARATOR . "decoy.php"); // => decoy.php
    include 'lib' . '/functions.php'; // => lib/functions.php
    include_once 'near.php'; // => bin/near.php
    require $base . '/decoy.php'; // => none
    require __DIR__ . '/decoy.php'; // => none
    //- bin/near.php
    <?php
    //- near.php
    <?php
  `));

test("of twins, Composer's PSR-4 map picks the one that is loaded", () =>
  checkCalls(String.raw`
    //- composer.json
    { "autoload": { "psr-4": { "Shop\\": ["lib", "./src/"] } } }
    //- src/Money/Tax.php
    <?php namespace Shop\Money; class Tax { static function add() {} }
    //- app/old/Tax.php
    <?php namespace Shop\Money; class Tax { static function add() {} }
    //- app/main.php
    <?php Shop\Money\Tax::add(); // => src/Money/Tax.php:Tax.add
  `));

test("extends, implements and use of a trait are edges", () =>
  checkInheritance(String.raw`
    //- a.php
    <?php
    interface A {} interface B {} trait T {} class Base {}
    interface C extends A, B {} // => A, B
    class D extends Base implements C { // => Base, implements C
      use T; // => T
    }
    enum E: int implements A {} // => implements A
  `));

describe("letter case", () => {
  const fixture = String.raw`
    //- Horn.php
    <?php
    namespace Car;
    class Horn { public $tone; public Horn $Tone; function __Construct() {} function ringTwice() {} }
    function honk() {}
    //- use.php
    <?php
    use CAR\horn;
    $horn = new HORN(); // => Horn.__Construct
    $horn->RINGtwice(); // => Horn.ringTwice
    \car\HONK(); // => honk
    $HORN->ringTwice(); // => ?Horn.ringTwice
  `;

  test("counts only for variables", () => checkCalls(fixture));

  test("does not hide callers or uses", async () => {
    const root = makeProject(filesOf(fixture));
    const callers = await runTool("code_refs", { relation: "callers", targets: ["honk"] }, root);
    expect(callers.answer.results).toMatchObject([{ file: "use.php", line: 5 }]);
    const unused = await runTool("code_map", { view: "unused" }, root);
    expect(JSON.stringify(unused.answer)).not.toContain("honk");
  });
});
