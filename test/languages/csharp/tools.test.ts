import { runTool } from "../../support/canopy.ts";
import { makeProject } from "../../support/project.ts";
import { check as checkRename } from "../../support/rename.ts";

const DOOR = `
/// <summary>
/// A <see cref="T:Door"/> with <c>x</c> &amp; y.
/// </summary>
[Tag]
class Door {
  /// <summary>Rings it.</summary>
  /// <param name="times">How often.</param>
  protected void Ring(int times) {}
  void Spare() {}
  static void Main() { new Door().Ring(1); }
}
class TagAttribute : Attribute {}
`;
const run = (tool, args) => runTool(tool, args, makeProject({ "Door.cs": DOOR }));

test("docs lose their XML, and visibility has its defaults", async () => {
  const { answer } = await run("tree_sitter_analyze", { path: "." });
  expect(answer.classes[0]).toMatchObject({
    doc: "A Door with `x` & y.",
    visibility: "internal",
    methods: [{ doc: "Rings it.\n@param times How often.", visibility: "protected" }, { visibility: "private" }, {}],
  });
});

test("Main is an entry point, and an attribute is used by its short name", async () => {
  expect((await run("code_map", { view: "unused" })).answer.results).toMatchObject([{ name: "Spare" }]);
  expect((await run("code_map", {})).text).toMatch(/Door\.cs:11.*main function/);
});

test("a property is renamed in initializers and patterns", () =>
  checkRename(
    "Door.Size",
    "Width",
    `
    //- a.cs
    record Door { public int «Size» { get; set; } public Door Next; }
    class Use {
      int Size;
      void F(Door door) {
        var made = new Door { «Size» = Size, Next = { «Size» = 1 } } with { «Size» = 2 };
        if (door is { «Size»: 1, Next: { «Size»: 2 } }) Size = door.«Size»;
      }
    }
  `,
  ));

test("a parameter is renamed where other files name it", () =>
  checkRename(
    "Door.Ring.times",
    "count",
    `
    //- a.cs
    class Door { public int Ring(int «times») => «times»; }
    //- b.cs
    class Use { void F(Door door, int times) { door.Ring(«times»: times); } }
  `,
  ));
