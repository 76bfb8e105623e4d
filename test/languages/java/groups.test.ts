import { expect, test } from "@jest/globals";
import { runTool } from "../../support/canopy.ts";
import { makeProject } from "../../support/project.ts";

const SOURCE = `import java.util.List;
import static a.B.*;
// note
class A { A() { this(1); } /** Doc. */ void f() { g(new B()); } }
enum E {}
record R() { R {} }
interface I {}
@interface N { int level(); }
`;

test.each([
  ["classes", ["A", "E", "R"]],
  ["interfaces", ["I", "N"]],
  ["methods", ["A", "f", "R", "level"]],
  ["functions", ["A", "f", "R", "level"]],
  ["imports", ["java.util.List", "a.B"]],
  ["comments", ["// note", "/** Doc. */"]],
  ["calls", ["this", "g", "B"]],
])("the group %s", async (captureGroup, expected) => {
  const root = makeProject({ "A.java": SOURCE });
  const { answer } = await runTool("tree_sitter_capture", { path: "A.java", captureGroup }, root);
  expect(answer.results.map((row) => row.name ?? row.text)).toEqual(expected);
});
