import { allow, upstream } from "../common/extend.js";

// A heading may be the last line, with no line break after it.
const HEADINGS = [1, 2, 3, 4, 5, 6].map((level) => `_atx_heading${level}`);
const mayEndFile = ($, previous) => allow(previous, $._newline, $._eof);

export default grammar(upstream("markdown"), {
  name: "markdown",
  rules: Object.fromEntries(HEADINGS.map((name) => [name, mayEndFile])),
});
