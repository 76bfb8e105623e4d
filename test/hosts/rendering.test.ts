import { renderResult } from "../../src/hosts/pi/rendering.ts";

const theme = { fg: (_colour, text) => text };
const context = { isError: false, keyHint: (_key, text) => `ctrl+o ${text}` };
const draw = (text, expanded) =>
  renderResult({ content: [{ type: "text", text }] }, { expanded }, theme, context)
    .render(40)
    .map((line) => line.trimEnd());

test("a result shows five lines until it is expanded", () => {
  expect(draw([..."abcdefg"].join("\n"), false)).toEqual([..."abcde", "... 2 more lines, ctrl+o to expand"]);
  expect(draw([..."abcdefg"].join("\n"), true)).toEqual([..."abcdefg"]);
});

test("source text cannot steer the terminal", () => {
  expect(draw("a\x1b]0;title\x07\x1b[2Jb\rc", true)).toEqual(["abc"]);
});
