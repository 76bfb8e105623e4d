import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runTool } from "../support/canopy.ts";
import { runInPi } from "../support/pi.ts";
import { makeProject, makeRepository } from "../support/project.ts";

const paths = [
  ".env",
  ".github/ci.yml",
  "README.md",
  "app/[id].tsx",
  "dist/a.js",
  "out/b.js",
  "src/a.ts",
  "src/lib/b.ts",
];
const root = makeRepository({ ".gitignore": ".env\nout/\n", ...Object.fromEntries(paths.map((path) => [path, ""])) });
mkdirSync(join(root, "empty"));
symlinkSync("src", join(root, "link"));
symlinkSync("nowhere", join(root, "broken"));

const textOf = async (tool: string, args: object, cwd = root) => (await runTool(tool, args, cwd)).text.split("\n");

describe("find", () => {
  test.each([
    [{ pattern: "*.ts" }, "src/a.ts src/lib/b.ts"],
    [{ pattern: "src/*.ts" }, "src/a.ts"],
    [{ pattern: "**/lib/*" }, "src/lib/b.ts"],
    [{ pattern: "src/**" }, "src/a.ts src/lib/ src/lib/b.ts"],
    [{ pattern: `${root}/src/*.ts` }, "src/a.ts"],
    [{ pattern: "lib/*", path: "src" }, "src/lib/b.ts"],
    [{ pattern: "*.{yml,js}" }, ".github/ci.yml dist/a.js"],
    [{ pattern: "readme*" }, "README.md"],
    [{ pattern: "[!a].ts" }, "src/lib/b.ts"],
    [{ pattern: "[id].tsx" }, "app/[id].tsx"],
    [{ pattern: "l*" }, "link src/lib/"],
    [{ pattern: "l*", type: "dir" }, "src/lib/"],
    [{ pattern: "l*", type: "file" }, "link"],
    [{ pattern: "empty" }, "empty/"],
    [{ pattern: "*", path: "src", maxDepth: 1 }, "src/a.ts src/lib/"],
    [{ pattern: "*.ts", maxDepth: 2 }, "src/a.ts"],
  ])("%j", async (args, found) => expect((await textOf("find", args)).join(" ")).toBe(found));

  test("says what it cut or left out", async () => {
    expect(await textOf("find", { pattern: "*.ts", limit: 0 })).toEqual([
      "src/a.ts",
      "Showing 1-1 of 2; continue with offset=1.",
    ]);
    expect((await textOf("find", { pattern: "Readme*" }))[0]).toBe("No files found matching pattern");
    expect(await textOf("find", { pattern: "*en*" })).toContain("Skipped (ignored by git): .env");
    expect(await textOf("find", { pattern: "b.js" })).toContain("Skipped (ignored by git): out/");
    expect(await textOf("find", { pattern: "b.js", path: "out" })).toEqual(["out/b.js"]);
  });

  test("takes an accent in either spelling, and quotes a name with a line break", async () => {
    const odd = makeProject({ "cafe\u0301.txt": "", "a\nb.txt": "" });
    expect(await textOf("find", { pattern: "caf\u00e9*" }, odd)).toEqual(["cafe\u0301.txt"]);
    expect(await textOf("find", { pattern: "a*" }, odd)).toEqual(['"a\\nb.txt"']);
  });

  test("refuses a malformed or runaway glob", async () => {
    await expect(textOf("find", { pattern: "a[" })).rejects.toThrow("Bad glob");
    await expect(textOf("find", { pattern: "*", path: "README.md" })).rejects.toThrow("Not a directory");
    const long = makeProject({ ["a".repeat(200)]: "" });
    await expect(textOf("find", { pattern: `${"*a".repeat(20)}b` }, long)).rejects.toThrow("fewer wildcards");
  });
});

describe("ls", () => {
  test("lists everything, in the order of the alphabet", async () => {
    expect((await textOf("ls", {})).join(" ")).toBe(
      ".env .git/ .github/ .gitignore app/ broken dist/ empty/ link/ out/ README.md src/",
    );
    expect(await textOf("ls", { path: "empty" })).toEqual(["(empty directory)"]);
    await expect(textOf("ls", { path: "README.md" })).rejects.toThrow("Not a directory");
  });

  test("filters and cuts", async () => {
    expect(await textOf("ls", { glob: "*.md" })).toEqual(["README.md"]);
    expect(await textOf("ls", { path: "src", glob: "*/" })).toEqual(["lib/"]);
    expect(await textOf("ls", { path: "src", limit: 1 })).toEqual([
      "a.ts",
      "Showing 1-1 of 2; continue with offset=1.",
    ]);
  });
});

test("in Pi the tools take the stock arguments with no ripgrep or fd, and edit takes their anchors", async () => {
  const cwd = makeProject({ "src/a.py": "def ring():\n    horn(1)\n" });
  const env = { PATH: "", CANOPY_CACHE_DIR: makeProject() };
  const grep = { pattern: "HORN(", path: "src", glob: "*.py", ignoreCase: true, literal: true, context: 0, limit: 5 };
  const calls = [
    ["grep", grep],
    ["find", { pattern: "*.py", path: ".", limit: 5 }],
    ["ls", { path: "src", limit: 5 }],
    ["ast_search", { pattern: "horn($A)", lang: "python" }],
  ];
  const { steps } = await runInPi([{ calls }], { cwd, env });
  const texts = Object.fromEntries(
    steps[0].results.map(({ tool, text }) => [tool, text.replace(/\n\[canopy\].*/, "")]),
  );
  const anchor = /2:\w{3}/.exec(texts.grep)[0];
  expect(texts).toEqual({
    grep: `src/a.py\n[ring 1-2]\n${anchor}|    horn(1)`,
    find: "src/a.py",
    ls: "a.py",
    ast_search: `src/a.py\n${anchor}|    horn(1)`,
  });
  const edit = { path: "src/a.py", edits: [{ set_line: { anchor, new_text: "    pass" } }] };
  await runInPi([{ calls: [["edit", edit]] }], { cwd, env });
  expect(readFileSync(join(cwd, "src/a.py"), "utf8")).toBe("def ring():\n    pass\n");
}, 60_000);
