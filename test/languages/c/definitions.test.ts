import { expect, test } from "@jest/globals";
import { describe } from "../../../src/analysis/describe.ts";
import { runTool } from "../../support/canopy.ts";
import { openFiles } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

async function sourceOf(path, text) {
  const { codebase } = await openFiles({ [path]: text });
  return codebase.snapshot.source(path);
}

const shapeOf = (file) =>
  file.definitions
    .sort((a, b) => a.nameStart - b.nameStart)
    .map((each) => [each.kind, each.name, ...each.supertypes.map(({ operand }) => operand.name)].join(" "));

test("definitions carry their docs, visibility and parameters", async () => {
  const file = await sourceOf(
    "a.cc",
    `/// Holds things.
template <class T> class Box {
  int size_;
 protected:
  /** Makes one. */
  Box(int size = 0, ...) : size_(size) {}
 public:
  ~Box();
  static T* at(void);
  bool operator==(const Box&) const;
};
// Counts.
static int count(char **names) { return 0; }
`,
  );
  const described = (name, kind) => describe(file.declarations(name).find((each) => each.kind === kind));
  expect(described("Box", "class")).toMatchObject({ doc: "Holds things.", signature: "template <class T> class Box" });
  expect(described("size_", "field").visibility).toBe("private");
  expect(described("Box", "constructor")).toMatchObject({
    doc: "Makes one.",
    visibility: "protected",
    signature: "Box(int size = 0, ...)",
    parameters: ["int size = 0", "..."],
  });
  expect(described("~Box", "method").visibility).toBe("public");
  expect(described("at", "method")).toMatchObject({ static: true, parameters: [] });
  expect(described("operator==", "method").parameters).toEqual(["const Box&"]);
  expect(described("count", "function")).toMatchObject({ doc: "Counts.", visibility: "private" });
});

test.each([
  ["a.c", "API_EXPORT int CALL f(int a) { return a; }", "int f(int a) { return a; }"],
  ["a.cc", "export module m;\nimport std;\nexport void f();", "void f();"],
  ["k.h", "class KIT_API Gear : public Part { void spin(); };", "class Gear : public Part { void spin(); };"],
])("%s: %j gives the facts of its plain twin", async (path, text, plain) => {
  const [file, twin] = [await sourceOf(path, text), await sourceOf(path, plain)];
  expect(shapeOf(twin)).not.toEqual([]);
  expect(shapeOf(file)).toEqual(shapeOf(twin));
});

test("uses are recorded at their identifiers, and labels and defined names are not", async () => {
  const text = "struct P { int x; };\nint f(int a) { struct P p = { .x = a }; end: goto end; return p.x + N; }";
  const uses = (await sourceOf("a.c", text)).expressions(["name", "member"]).sort((a, b) => a.start - b.start);
  expect(uses.map(({ name }) => name)).toEqual(["P", "x", "a", "p", "x", "N"]);
  for (const { name, start } of uses) expect(text.slice(start, start + name.length)).toBe(name);
});

test.each([
  ["cpp", "namespace kit { int f(); }"],
  ["cpp", "struct Gear : Part {};"],
  ["cpp", "void f(const std::string& text);"],
  ["c", '#ifdef __cplusplus\nextern "C" {\n#endif\nstruct class { int new, template; };'],
])("a .h file is %s if it holds %j", async (language, text) => {
  expect((await sourceOf("a.h", text)).language).toBe(language);
});

const C = `#include <a.h>
#define N 1
// note
typedef struct { int x; } Point;
enum Side { LEFT };
char *name(void) { return find(N); }
`;
const CPP = `${C}class Box { Box() {} };\nBox& Box::self() { return *new Box; }\n`;

test.each([
  ["functions", ["name"], ["Box", "Box::self"]],
  ["classes", ["Point", "Side"], ["Box"]],
  ["includes", ["<a.h>"], []],
  ["imports", ["<a.h>"], []],
  ["macros", ["N"], []],
  ["calls", ["find"], ["Box"]],
  ["comments", ["// note"], []],
])("the group %s", async (captureGroup, inC, onlyInCpp) => {
  const root = makeProject({ "a.c": C, "b.cc": CPP });
  const { answer } = await runTool("tree_sitter_capture", { path: ".", captureGroup }, root);
  expect(answer.results.map((row) => row.name ?? row.text)).toEqual([...inC, ...inC, ...onlyInCpp]);
});
