import { expect, test } from "@jest/globals";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { chunkFile, factsOf, textOfChunk } from "../../src/search/chunks.ts";
import { termsOf } from "../../src/search/terms.ts";
import { SourceText } from "../../src/workspace/source-text.ts";

function chunksOf(path: string, content: string | Buffer) {
  const text = new SourceText(Buffer.from(content));
  return chunkFile(text, factsOf(path, text)).map(({ name, startLine, endLine }) => `${name} ${startLine}-${endLine}`);
}

const door = `import { horn } from "./horn";

/** A door. */
export class Door {
  open = false;

  /**
   * Rings.
   */
  ring() {
    function twice() {}
    horn();
  }
}
`;

test("chunks follow definitions, start at their docs and carry their names", () => {
  expect(chunksOf("door.ts", door)).toEqual([" 1-1", "Door 3-5", "Door.ring 7-13"]);
  expect(chunksOf("door.go", "package a\n\n// Ring rings.\nfunc (d *Door) Ring() {}\n")).toContain("Door.Ring 3-4");
  expect(chunksOf("door.rs", "impl Door {\n    fn ring(&self) {}\n}\n")).toEqual(["Door.ring 1-2"]);
});

test("the way that a file is saved makes no difference", () => {
  const windows = `\uFEFF${door.replaceAll("\n", "\r\n")}`;
  for (const saved of [windows, Buffer.from(windows, "utf16le")])
    expect(chunksOf("DOOR.TS", saved)).toEqual(chunksOf("door.ts", door));
});

test("other text and long functions are cut into even windows", () => {
  expect(chunksOf("a.php", "echo 1;\n".repeat(120))).toEqual([" 1-40", " 41-80", " 81-120"]);
  expect(chunksOf("a.py", `def f():\n${"  g()\n".repeat(59)}`)).toEqual(["f 1-30", "f 31-60"]);
  expect(chunksOf("empty.py", "")).toEqual([]);
});

test("in real code every word is in exactly one chunk", () => {
  const words = (text: string) => text.match(/\b(?!(?:end|private|protected|public)\b)[a-z]+\b/gi) ?? [];
  for (const folder of ["src/index", "native/syntax"]) {
    for (const name of readdirSync(join(packageRoot, folder))) {
      const text = new SourceText(readFileSync(join(packageRoot, folder, name)));
      const chunked = chunkFile(text, factsOf(name, text)).map((chunk) => textOfChunk(text, chunk));
      expect(words(chunked.join("")).join()).toBe(words(text.bytes.toString()).join());
    }
  }
});

test("terms are split, stemmed and joined in pairs, in any script", () => {
  expect(termsOf("HTTPServer retries_of the URLs")).toEqual([
    "http",
    "server",
    "httpserver",
    "retri",
    "retriesof",
    "url",
  ]);
  expect(termsOf("Größe")).toEqual(termsOf("gro\u0308ße"));
  expect(termsOf("更新订阅")).toEqual(expect.arrayContaining(termsOf("订阅")));
});
