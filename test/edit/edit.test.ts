import { applyPatch } from "diff";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { insertAfter, replace, replaceLines, replaceSymbol, session, setLine, withoutHashes } from "./session.ts";

async function edited(content, editsFor, path?) {
  const s = session(content, path);
  const result = await s.edit(...editsFor(await s.anchors()));
  return { ...result, after: s.text(), bytes: s.bytes() };
}

test.each([
  ["one line by several", "a\nb\nc\n", (at) => [setLine(at[2], "x\ny")], "a\nx\ny\nc\n"],
  ["a final line ending adds no line", "a\nb\n", (at) => [setLine(at[1], "x\n")], "x\nb\n"],
  ["a blank line", "a\nb", (at) => [setLine(at[2], "\n"), insertAfter(at[1], "")], "a\n\n\n"],
  ["empty text deletes", "a\nb\nc\nd\n", (at) => [setLine(at[1], ""), replaceLines(at[3], at[4], "")], "b\n"],
  ["the top and an empty file", "", () => [insertAfter("0", "a")], "a\n"],
  ["insertions in order", "a", (at) => [insertAfter(at[1], "b"), insertAfter(at[1], "c")], "a\nb\nc"],
  ["after a replaced last line", "a\nb", (at) => [insertAfter(at[2], "c"), setLine(at[2], "B")], "a\nB\nc"],
  ["after a deleted last line", "a\nb", (at) => [setLine(at[2], ""), insertAfter(at[2], "c")], "a\nc"],
  ["before a replaced line", "a\nb\n", (at) => [setLine(at[2], "B"), insertAfter(at[1], "x")], "a\nx\nB\n"],
  ["texts refer to the original", "a b\n", () => [replace("a", "b"), replace("b", "a")], "b a\n"],
  ["all", "aaaa a\n", () => [replace("aa", "$&", true)], "$&$& a\n"],
  ["text and then a line", "ab", (at) => [replace("a", "A"), insertAfter(at[1], "c")], "Ab\nc"],
  ["Pi's own shape", "a\n", () => [{ oldText: "a", newText: "b" }], "b\n"],
  ["a flat shape", "a\n", (at) => [{ type: "set_line", anchor: at[1], new_text: "b" }], "b\n"],
  ["typography stays", "“é” – x  \ny\n", () => [replace('"é" - x\ny', '"é" - x\nz')], "“é” – x  \nz\n"],
  ["astral characters", "😀😁\n", () => [replace("😀😁", "😁😀")], "😁😀\n"],
  ["E7: LF text in a CRLF file", "a\r\nb\r\nc\r\n", () => [replace("a\nb", "a\nx\ny")], "a\r\nx\r\ny\r\nc\r\n"],
  ["E7: new lines in a CRLF file", "a\r\nb", (at) => [insertAfter(at[2], "x\r\ny\nz")], "a\r\nb\r\nx\r\ny\r\nz"],
  ["E7: mixed endings in a range", "a\r\nb\nc\r\n", (at) => [replaceLines(at[1], at[3], "b\nc")], "b\nc\r\n"],
  ["E7: carriage returns alone", "a\rb\r", (at) => [insertAfter(at[1], "x"), replace("b\n", "B\nC\n")], "a\rx\rB\rC\r"],
  ["E5: a made-up prefix", "x = 1\n", (at) => [setLine(at[1], "7:a1c|x = 2")], "x = 2\n"],
  ["E5: pasted rows", "a\n\nb\n", (at) => [setLine(at[3], `z\n${at[1]}|a\n${at[2]}|`)], "a\n\nz\na\n\n"],
  ["E5: prefixes in old text", "a\nb\n", (at) => [replace(`${at[2]}|b`, `${at[2]}|B`)], "a\nB\n"],
  ["E5: real content", "x\n", (at) => [setLine(at[1], "12:300|t\nabc|def\n+ 1")], "12:300|t\nabc|def\n+ 1\n"],
  ["E5: a file of such lines", "7:a1c|x\n", (at) => [insertAfter(at[1], "8:b2d|y")], "7:a1c|x\n8:b2d|y\n"],
])("%s", async (_, content, editsFor, expected) => {
  const { after, answer } = await edited(content, editsFor);
  expect(after).toBe(expected);
  const withLf = (text) => text.replace(/\r\n?/g, "\n");
  expect(applyPatch(withLf(content), answer.details.patch)).toBe(withLf(expected));
});

test.each([
  ["overlap", (at) => [replaceLines(at[1], at[2], "x"), setLine(at[2], "y")]],
  ["overlap", (at) => [replaceLines(at[1], at[3], "x"), insertAfter(at[1], "y")]],
  ["overlap", (at) => [replace("b", "B"), setLine(at[2], "y")]],
  ["overlap", (at) => [replace("b\n", "b"), insertAfter(at[2], "y")]],
  ["is after end_anchor", (at) => [replaceLines(at[3], at[1], "x")]],
  ["occurs 2 times", () => [replace("aa", "x")]],
  ["is not in the file", (at) => [setLine(at[1], "x"), replace("nowhere", "x")]],
  ["old text is empty", () => [replace("", "x")]],
  ["leave it as it is", (at) => [setLine(at[2], "b")]],
  ["no grammar", () => [replaceSymbol("f", "x")]],
])("refuses: %s", async (reason, editsFor) => {
  const { failed, text, after } = await edited("aaa\nb\nc\n", editsFor);
  expect([failed, after]).toEqual([true, "aaa\nb\nc\n"]);
  expect(text).toContain(reason);
});

test("an edit of the wrong shape is never taken for a deletion or for a smaller edit", async () => {
  const s = session("a\nb\n");
  const at = await s.anchors();
  await expect(s.edit(setLine(at[1], null))).rejects.toThrow("needs new_text");
  await expect(s.edit({ oldText: "a" })).rejects.toThrow("needs new_text");
  await expect(s.edit({ set_line: { anchor: at[1], end_anchor: at[2], new_text: "" } })).rejects.toThrow("end_anchor");
  await expect(s.edit({ ...setLine(at[1], "x"), ...setLine(at[2], "y"), remove: {} })).rejects.toThrow("exactly one");
  await expect(s.edit()).rejects.toThrow("at least one");
});

test("E7: one byte differs", async () => {
  const { bytes } = await edited("\ufeffa\r\nb\nc", (at) => [setLine(at[2], "B")]);
  expect(bytes).toEqual(Buffer.from("\ufeffa\r\nB\nc"));
  expect((await edited("\ufeffa\n", () => [insertAfter("0", "top")])).after).toBe("\ufefftop\na\n");
});

test("E8: bytes that are not UTF-8 survive", async () => {
  const latin = (text) => Buffer.from(text, "latin1");
  const legacy = latin("# \xf1\nn=1\n");
  expect((await edited(legacy, (at) => [setLine(at[2], "n=2")])).bytes).toEqual(latin("# \xf1\nn=2\n"));
  expect((await edited(legacy, () => [replace("ñ", "ñé€")])).bytes).toEqual(latin("# \xf1\xe9\x80\nn=1\n"));
  expect(await edited(legacy, (at) => [setLine(at[2], "n='→'")])).toMatchObject({ failed: true, bytes: legacy });

  const stray = latin("\xc3\xa9\xc3\xa9\na \xff b\n");
  expect((await edited(stray, () => [replace("b", "B")])).bytes).toEqual(latin("\xc3\xa9\xc3\xa9\na \xff B\n"));
  expect(await edited(stray, (at) => [setLine(at[2], "a \ufffd B")])).toMatchObject({ failed: true, bytes: stray });
});

test.each(["le", "be"])("E9: UTF-16%s is read as text and stays what it is", async (order) => {
  const wide = (text) => Buffer.from(`\ufeff${text}`, "utf16le")[order === "be" ? "swap16" : "subarray"]();
  const s = session(wide("// 😀\r\nfunction wide() {}\r\nlet é;\r\n"), "a.js");
  expect(withoutHashes(await s.read({ symbol: "wide" }))).toBe("1|// 😀\n2|function wide() {}");
  await s.edit(replace("é", "ü"), insertAfter((await s.anchors())[2], "wide();"));
  expect(s.bytes()).toEqual(wide("// 😀\r\nfunction wide() {}\r\nwide();\r\nlet ü;\r\n"));
});

test("E6: a doubled boundary and the syntax error that it makes are flagged", async () => {
  const { text, failed } = await edited("if (a) {\n  f();\n}\n", (at) => [setLine(at[2], "  g();\n}")], "a.js");
  expect(failed).toBe(false);
  expect(text).toContain("edits[0] repeats the line beside it, which is now doubled: }");
  expect(text).toMatch(/New syntax error at line [34]/);
});

test("the result is the diff with new anchors, and an old syntax error is no news", async () => {
  const content = "let a = 1;\nlet b = 2;\nlet c = 3;\nlet d = 4;\nlet = = ;\n";
  const { text, answer } = await edited(content, (at) => [setLine(at[1], "let a = 0;\nlet z;")], "a.js");
  expect(withoutHashes(text)).toBe(
    "Edited a.js (+2 -1).\n-let a = 1;\n+1|let a = 0;\n+2|let z;\n3|let b = 2;\n4|let c = 3;",
  );
  expect(answer.details).toMatchObject({ diff: expect.stringMatching(/^-1 let a = 1;\n\+1 let/), firstChangedLine: 1 });
});

describe("E11: replace_symbol replaces just what a read of the symbol shows", () => {
  test.each([
    ["a.py", "area", "import x\n\n", '@cache\ndef area():\n    """Doc."""\n    return 1\n', "\nrest = 1\n"],
    ["a.py", "A.p@5", "class A:\n  @property\n  def p(s): pass\n", "  @p.setter\n  def p(s, v): pass\n", ""],
    ["a.ts", "f", "let a;\n", "/** Doc. */\nexport const f = () => 1;\n", "let b;\n"],
    ["a.ts", "f", "class A {\n  f() {}\n}\n", "export default async function f() {\n}\n", ""],
    ["a.ts", "A.m", "class A {\n", "  // Doc.\n  @bound()\n  m() {\n  }\n", "}\n"],
    ["a.rs", "S", "use x;\n", "/// Doc.\n#[derive(Debug)]\npub struct S {\n  a: u8,\n}\n", "fn g() {}\n"],
    ["a.go", "T", "package a\n\n", "// T is.\ntype T struct {\n\ta int\n}\n", "\nfunc (T) M() {}\n"],
    ["a.java", "A.m", "class A {\n", "  /** Doc. */\n  @Override\n  public void m() {}\n", "}\n"],
    ["a.c", "f", "int f(void);\n\n", "/* Doc. */\nstatic int\nf(void) {\n  return 1;\n}\n", "int g;\n"],
    ["a.c", "T", "int a;\n", "typedef struct T {\n  int x;\n} T;\n", "int b;\n"],
    ["a.js", "C", "let a;\n", "module.exports = class C {\n};\n", "let b;\n"],
    ["a.cpp", "f", "int g;\n", "template <class T>\nT f(T a) { return a; }\n", "int h;\n"],
    ["a.rb", "m", "#!/usr/bin/env ruby\n", "# Doc.\ndef m\n  @a = 1\nend\n", "m\n"],
  ])("%s %s", async (path, symbol, above, own, below) => {
    const s = session((above + own + below).replaceAll("\n", "\r\n"), path);
    expect(`${(await s.read({ symbol })).replace(/^\d+:...\|/gm, "")}\n`).toBe(own);
    const body = own.replace(/\n$/, " \n");
    expect((await s.edit(replaceSymbol(symbol, body))).text).not.toMatch(/lacks|syntax|Indented/i);
    expect(s.text()).toBe((above + body + below).replaceAll("\n", "\r\n"));
  });

  test.each([
    ["class A:\n    def m(s):\n        if s:\n            pass\n", "def m(s):\n    if s:\n        pass"],
    ["class A:\n    def m(s):\n        if s:\n            pass\n", "def m(s):\n        if s:\n            pass"],
  ])("and indents a body as the old one was", async (expected, body) => {
    const s = session("class A:\n    @cache\n    def m(s): pass\n", "a.py");
    expect((await s.edit(replaceSymbol("m", body))).text).toContain("new_body lacks: @cache");
    expect(s.text()).toBe(expected);
  });

  test.each([
    ["shares a line", "const f = 1, g = 2;\n"],
    ["shares a line", "export const f = () => 1, g = () => 2;\n"],
    ["shares a line", "function f() {} f();\n"],
    ["shares a line", "class A { f() {} }\n"],
    ["may be A.f@2, B.f@5", "class A {\n f() {}\n}\nclass B {\n f() {}\n}\n"],
    ["is not defined in this file", "function g() {}\n"],
    ["syntax error", "function f() {\n  if (a) {\n}\nfunction g() {}\n"],
  ])("but refuses what %s", async (reason, content) => {
    const { text, after } = await edited(content, () => [replaceSymbol("f", "function f() {}")], "a.js");
    expect([text, after]).toEqual([expect.stringContaining(reason), content]);
  });

  test("or what has changed unseen", async () => {
    const s = session("def f():\n  return 1\n\ndef g(): return 2\n", "a.py");
    await s.read();
    s.changeOutside("def f():\n  return 3\n\ndef g(): return 4\n");
    const { text } = await s.edit(replaceSymbol("f", "f = 1"), replaceSymbol("g", "g = 1"));
    expect(text).toMatch(/f has changed.*\n.*g has changed[^]*return 3/);
  });
});

test("the callers of what an edit removed or gave another signature are listed, with usable anchors", async () => {
  const others = { "b.py": "from a import f, g\n\nf(1)\ng()\n", "c.py": "def f(): pass\nf()\n" };
  const s = session("def f(x):\n    return x\n\ndef g():\n    pass\n", "a.py", others);
  expect((await s.edit(replace("return x", "return -x"))).text).not.toContain("b.py");
  const { text } = await s.edit(replace("f(x)", "f(x, y)"), replaceSymbol("g", ""));
  expect(withoutHashes(text)).toMatch(/g is gone, but still used:\n[^]* b.py 4\|g\(\)\n/);
  expect(withoutHashes(text)).toMatch(/f has a new signature. Callers:\n b.py 3\|f\(1\)$/);
  await s.call("edit", { path: "b.py", edits: [setLine(/b.py (3:...)/.exec(text)[1], "f(1, 2)")] });
  expect(readFileSync(join(s.cwd, "b.py"), "utf8")).toContain("\nf(1, 2)\n");
});

test("a large edit gives a short result", async () => {
  const s = session(Array.from({ length: 20_000 }, (_, index) => `old ${index}\n`).join(""));
  const { text } = await s.edit(replace("old", "new", true));
  expect(text).toMatch(/^Edited a.txt \(\+20000 -20000\)[^]*The diff is cut here/);
  expect(text.length).toBeLessThan(5000);
  expect(s.text()).not.toContain("old");
});

test("many matches in one long line take no longer than in many lines", async () => {
  const s = session("a b ".repeat(50_000) + "c".repeat(4_000_000));
  await s.edit(replace("a", "x", true));
  expect(s.text() === "x b ".repeat(50_000) + "c".repeat(4_000_000)).toBe(true);
});
