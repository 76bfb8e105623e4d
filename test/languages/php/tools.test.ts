import { runTool } from "../../support/canopy.ts";
import { makeProject } from "../../support/project.ts";
import { check as checkRename } from "../../support/rename.ts";

const GATE = `<?php
class Gate {
  function __construct() {}
  static function make() { return new self(); }
  function ring() { $this->RING(); }
}`;
const run = (tool, args) => runTool(tool, args, makeProject({ "a.php": GATE }));

test("`new self` is a caller of the constructor", async () => {
  const { answer } = await run("code_refs", { relation: "callers", targets: ["Gate.__construct"] });
  expect(answer.results).toMatchObject([{ line: 4, confidence: "resolved" }]);
});

test("a rename that would leave another spelling behind is refused", async () => {
  await expect(run("rename", { symbol: "Gate.ring", newName: "toll" })).rejects.toThrow("a.php:5 it is spelled RING");
});

test("a promoted property is renamed with its parameter and named arguments", () =>
  checkRename(
    "Gate.size@3",
    "width",
    `
    //- a.php
    <?php
    class Gate {
      function __construct(public int $«size») { echo "$«size» {$this->«size»}"; }
      function size($size) {}
    }
    //- b.php
    <?php
    $gate = new Gate(«size»: 1);
    $gate->size(size: $gate->«size»);
  `,
  ));
