// The code that turns the system's paths into ours, run with Windows' path rules.
import { jest } from "@jest/globals";
import { win32 } from "node:path";

jest.unstable_mockModule("node:path", () => ({ ...win32, default: win32 }));
const { isWithin, locate, relativePath } = await import("../../src/workspace/locate.ts");
const { placeOf } = await import("../../src/edit/file-path.ts");
const { parseSymbol } = await import("../../src/analysis/symbols.ts");
const { exclusionOf, exclusionsFor } = await import("../../src/workspace/exclusions.ts");

const root = "C:\\Work\\shop";

test.each([
  ["C:\\Work\\shop\\src\\door.ts", true],
  ["c:\\work\\SHOP\\src", true],
  ["C:/Work/shop/..cache", true],
  ["C:\\Work\\shop-old\\a.ts", false],
  ["C:\\Work\\shop\\..\\other", false],
  ["D:\\Work\\shop\\a.ts", false],
  ["\\\\server\\share\\Work\\shop", false],
])("%s is within the root: %s", (path, expected) => expect(isWithin(root, path)).toBe(expected));

test("answers have forward slashes, and another drive is outside", () => {
  expect(relativePath(root, "C:\\Work\\shop\\größe x\\z.py")).toBe("größe x/z.py");
  const file = (path) => ({ path, isFile: true });
  expect(locate(file("C:\\Work\\shop\\src\\a.ts"), root, root)).toEqual({ root, scope: "src/a.ts", isFile: true });
  expect(() => locate(file("D:\\a.ts"), root, root)).toThrow("outside the root");
});

test("a model's path may have either slash, or a drive", () => {
  expect(["src/a.ts", "src\\a.ts", "C:/Work/shop/src/a.ts"].map((path) => placeOf(path, root))).toEqual(
    Array(3).fill("C:\\Work\\shop\\src\\a.ts"),
  );
});

test("a drive's colon does not end a symbol's path", () => {
  const { path, names, line } = parseSymbol("C:\\Work\\shop\\door.ts:Door.ring@4");
  expect([path.replaceAll("\\", "/"), names, line]).toEqual(["C:/Work/shop/door.ts", ["Door", "ring"], 4]);
});

test("excludeDirs may be written with backslashes", () => {
  expect(exclusionOf(exclusionsFor("", [".\\src\\gen"], Infinity), "src/gen/")).toBe("in excludeDirs");
});
