import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createCancelFlag, requestCancel } from "../../src/cancel.ts";
import { addon } from "../../src/native/addon.ts";
import { searchFiles } from "../../src/native/search.ts";
import { Engine } from "../../src/tools/framework/engine.ts";
import { loadTool } from "../../src/tools/index.ts";
import { runTool } from "../support/canopy.ts";
import { makeProject, makeRepository, writeFiles } from "../support/project.ts";
import { seededRandom } from "../support/random.ts";

async function grep(root: string, args: object, engine?: Engine) {
  const { answer, text } = await runTool("grep", args, root, engine);
  const places = answer.results.map(({ file, line }) => `${file}:${line}`);
  return { ...answer, places, lines: text.replace(/:\w{3}\|/g, ":#|").split("\n") };
}

const linesFound = async (content: string | Buffer, args: object) =>
  (await grep(makeProject({ "a.txt": content }), { limit: 1e6, ...args })).results.map(({ line }) => line);

const DOOR = `import horn

class Door:
    def ring(self):
        """Rings."""
        horn.ring()
        return 1

    def shut(self):
        pass

horn.test()
`;

describe("hits", () => {
  const root = makeProject({ "door.py": DOOR, "notes.md": "the horn\n" });

  test("are anchored and grouped under their symbols", async () => {
    expect((await grep(root, { pattern: "horn" })).lines).toEqual([
      ...["door.py", "1:#|import horn", "[Door.ring 4-7]", "6:#|        horn.ring()"],
      ...["[top level]", "12:#|horn.test()", "notes.md", "1:#|the horn"],
    ]);
  });

  test("have context in which no line is repeated", async () => {
    expect((await grep(root, { pattern: "Rings|return", context: 1 })).lines).toEqual([
      ...["door.py", "[Door.ring 4-7]", "4:#|    def ring(self):", '>5:#|        """Rings."""'],
      ...["6:#|        horn.ring()", ">7:#|        return 1", "8:#|"],
    ]);
  });

  test("come with their whole symbol, or a part of it", async () => {
    const shown = async (args) =>
      (await grep(root, args)).lines.flatMap((line) => /^>?(\d+):/.exec(line)?.[1] ?? []).join();
    expect(await shown({ pattern: "horn\\.ring", scope: "symbol" })).toBe("4,5,6,7");
    expect(await shown({ pattern: "return", scope: "symbol", scopeContext: 1 })).toBe("6,7");
    expect(await shown({ pattern: "class|return", scope: "symbol" })).toBe("3,4,5,6,7,8,9,10");
  });

  test("can be counted", async () => {
    const { lines } = await grep(root, { pattern: "horn", summary: true });
    expect(lines).toEqual(["4 matching lines in 2 files", "door.py: 3", "notes.md: 1"]);
  });

  test("are paged in one order, whichever thread is first", async () => {
    const names = Array.from({ length: 60 }, (_, i) => `${i + 10}.txt`);
    const many = makeProject(Object.fromEntries(names.map((name) => [name, "x\nx\n"])));
    const { places, lines } = await grep(many, { pattern: "x", offset: 41, limit: 2.5 });
    expect(places).toEqual(["30.txt:2", "31.txt:1"]);
    expect(lines.at(-1)).toBe("Showing 42-43 of 120; continue with offset=43.");
    const cut = await grep(many, { pattern: "x", maxTokens: 200 });
    const count = cut.lines.filter((line) => line.endsWith("|x")).length;
    expect(cut.lines.at(-1)).toContain(`Showing 1-${count} of 120; continue with offset=${count}.`);
  });

  test("follow a file's changes, with or without an index", async () => {
    const [own, engine] = [makeProject({ "a.go": "package a\nfunc (d *Door) Ring() {\n\thorn()\n}\n" }), new Engine()];
    const symbol = async () => (await grep(own, { pattern: "horn" }, engine)).results[0].symbol.name;
    await new Promise((wake) => setTimeout(wake, 60));
    await runTool("index", {}, own);
    expect(await symbol()).toBe("Door.Ring");
    writeFiles(own, { "a.go": "package a\nfunc (d *Door) Shut() {\n\thorn()\n}\n" });
    expect(await symbol()).toBe("Door.Shut");
  });
});

describe("patterns", () => {
  test.each([
    [{ pattern: "a.c(", literal: true }, "abc(\na.c(", [2]],
    [{ pattern: "ÉTÉ", ignoreCase: true }, "été\nete", [1]],
    [{ pattern: "kiss", ignoreCase: true }, "\u212Aiſs\nKISS", [1, 2]],
    [{ pattern: "^caf\\w$" }, "café\ncaf-", [1]],
    [{ pattern: "^[\\w-]+\\s\\d$" }, "é-a\u00a0٣\n! 1", [1]],
    [{ pattern: "\\bété\\b" }, "un été chaud\nétés\nrépété", [1]],
    [{ pattern: "\\<in\\>" }, "a in b\nbin", [1]],
    [{ pattern: "\\u00e9|\\u{1F600}" }, "é\n😀\ne", [1, 2]],
    [{ pattern: "^$" }, "\na\n\nb\n", [1, 3]],
    [{ pattern: "" }, "a\n\n", [1, 2]],
    [{ pattern: "\\A.\\z" }, "a\nbb\nc", [1, 3]],
    [{ pattern: "a\\s+b|a[^x]b" }, "a\nb", []],
    [{ pattern: "\\r$" }, "a\r\nb\n", [1]],
    [{ pattern: "\\\\n" }, "a\\n\nb", [1]],
  ])("%j", async (args, content, lines) => expect(await linesFound(content, args)).toEqual(lines));

  test.each([
    ["f(", "missing ): f(. To find it as plain text, set literal."],
    ["a(?=b)", "Look-around"],
    ["(a)\\1", "backreferences"],
    ["[a-z&&[^b]]", "intersected"],
    ["a\\nb", "line break"],
    ["(a{1000}){1000}", "Bad regular expression"],
  ])("%j is refused", (pattern, message) => expect(linesFound("", { pattern })).rejects.toThrow(message));

  test("find the lines that JavaScript's expressions find", async () => {
    const { below, pick } = seededRandom(5);
    const some = (most, make) => Array.from({ length: below(most) + 1 }, make).join("");
    const sample = Array.from({ length: 300 }, () => some(9, () => pick(["ab", "ba", "Ks", "c", " ", "é", "(", "sk"])));
    // Several blocks of the reader.
    const lines = Array.from({ length: 15_000 }, (_, i) => sample[(i * 7) % 300]);
    const root = makeProject({ "a.txt": lines.join("\n") });
    const atoms = ["ab", "ba", "ks", "Ks", "cé", "[ac]", ".", "(ab|sk)", "(?:bac)?", "c*", "\\(", "[^b]+", " "];
    for (let round = 0; round < 150; round++) {
      const branch = () => pick(["", "", "^"]) + some(4, () => pick(atoms)) + pick(["", "", "$"]);
      const [pattern, ignoreCase] = [below(3) ? branch() : `${branch()}|${branch()}`, below(2) === 0];
      const expression = new RegExp(pattern, ignoreCase ? "iu" : "u");
      const expected = lines.flatMap((line, i) => (expression.test(line) ? i + 1 : []));
      const search = { root, paths: ["a.txt"], wanted: Infinity, cancel: createCancelFlag() };
      const { reports } = await searchFiles(addon().searchText, { expression: pattern, ignoreCase }, search);
      expect(`${pattern} ${reports.flatMap(({ hits }) => hits.map(({ line }) => line))}`).toBe(
        `${pattern} ${expected}`,
      );
    }
  });
});

describe("files", () => {
  const clean = "a\ncafé\n\ncafé x\n";
  const utf16 = Buffer.from(`\uFEFF${clean}`, "utf16le");
  test.each([
    ["CRLF and a BOM", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["CR", clean.replaceAll("\n", "\r")],
    ["UTF-16LE", utf16],
    ["UTF-16BE", Buffer.from(utf16).swap16()],
    ["Latin-1", Buffer.from(clean, "latin1")],
  ])("with %s read as clean ones do", async (_, content) => {
    const { lines } = await grep(makeProject({ "a.txt": content }), { pattern: "^a$|café$|^c.* x" });
    expect(lines).toEqual(["a.txt", "1:#|a", "2:#|café", "4:#|café x"]);
  });

  test("a long line shows the part with the match, and a match may span all of it", async () => {
    const root = makeProject({ "a.js": `start${"é ".repeat(3e6)}needle${" y".repeat(1000)}\nneedle\n` });
    const { results } = await grep(root, { pattern: "needle" });
    expect(results[0].text).toMatch(/^…[é ]+needle[ y]+…$/);
    expect(results[1].line).toBe(2);
    expect((await grep(root, { pattern: "start.*needle" })).places).toEqual(["a.js:1"]);
  });

  const root = makeRepository({
    ".gitignore": "*.log\nout/\ntarget/\n",
    ".tree-sitter.json": '{"excludeDirs": ["gen"]}',
    ...Object.fromEntries(
      [
        ".hidden/a",
        "a.log",
        "dist/a.js",
        "gen/a.ts",
        "out/a.js",
        "target/a",
        "src/(g)/b.ts",
        "src/a.ts",
        "vendor/a.go",
      ].map((path) => [path, "hit\n"]),
    ),
    "image.png": "hit\0",
  });
  writeFiles(root, { "build/a": "hit\n" });
  symlinkSync("src", join(root, "link"));
  const filesFound = async (args, cwd = root) =>
    (await grep(cwd, { pattern: "^hit", ...args })).results.map(({ file }) => file).join(" ");

  test("are all that git does not ignore", async () => {
    expect(await filesFound({})).toBe(".hidden/a build/a dist/a.js gen/a.ts src/(g)/b.ts src/a.ts vendor/a.go");
    expect(await filesFound({}, join(root, "src"))).toBe("(g)/b.ts a.ts");
    expect(await filesFound({ path: "out" })).toBe("out/a.js");
    expect(await filesFound({ path: "a.log" })).toBe("a.log");
    const elsewhere = makeProject({ "x.txt": "hit" });
    expect(await filesFound({ path: elsewhere })).toBe(`${elsewhere}/x.txt`);
  });

  test.each([
    [{ glob: "*.{ts,go}" }, "gen/a.ts src/(g)/b.ts src/a.ts vendor/a.go"],
    [{ glob: "./src/*.{ts}" }, "src/a.ts"],
    [{ glob: "(g)/**", path: "src" }, "src/(g)/b.ts"],
    [{ glob: "!{src,gen,vendor}" }, ".hidden/a build/a dist/a.js"],
    [{ glob: "*.log" }, "a.log"],
  ])("are filtered by %j", async (args, files) => expect(await filesFound(args)).toBe(files));

  test("that were passed over are named where that may explain the answer", async () => {
    expect((await grep(root, { pattern: "hit" })).notes).toEqual([]);
    const notes = (await grep(root, { pattern: "absent" })).notes.join("\n");
    for (const part of ["(ignored by git): out/, target/, a.log", "(binary): image.png", "link", ".git/"])
      expect(notes).toContain(part);
    const outsideGit = makeProject({ ".gitignore": "b", a: "hit", b: "hit" });
    expect((await grep(outsideGit, { pattern: "hit" })).notes[0]).toBe("Skipped (ignored by git): b");
    await expect(grep(root, { pattern: "a", path: "nowhere" })).rejects.toThrow("no such file");
  });
});

describe("a pattern that is hard for an automaton", () => {
  const { below } = seededRandom(1);
  const noise = Array.from({ length: 2000 }, () => below(2 ** 30).toString(2)).join("");
  const root = makeProject({ "a.txt": noise.repeat(200) });
  const pattern = "1[01]{900}[2-9]";

  test("gives up on a long line, and says so", async () => {
    expect(await linesFound(`${"a".repeat(1e5)}!`, { pattern: "^(a+)+$" })).toEqual([]);
    expect((await grep(root, { pattern })).notes).toEqual(["Skipped (the pattern is too slow on a long line): a.txt"]);
  });

  test("can be cancelled, and stops when its time is up", async () => {
    const [cancel, tool] = [createCancelFlag(), await loadTool("grep")];
    setTimeout(() => requestCancel(cancel), 50);
    await expect(new Engine().run(tool, { pattern }, { cwd: root, cancel, audience: "model" })).rejects.toThrow(
      "Cancelled",
    );
    const search = { root, paths: Array(40).fill("a.txt"), wanted: 1, cancel: createCancelFlag(), seconds: 0.05 };
    expect(await searchFiles(addon().searchText, { expression: pattern }, search)).toEqual({
      reports: [],
      unreached: 40,
    });
  });
});
