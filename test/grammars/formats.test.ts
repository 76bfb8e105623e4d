import { describe } from "@jest/globals";
import { testCaptures } from "./trees.ts";

describe("CSS", () =>
  testCaptures("css", [
    ["@container card (max-width: 9em) { a { b: c } }", "(at_rule (keyword_query) @name)", ["card"]],
    ["a { --font: ; b: c }", "(property_name) @name", ["--font", "b"]],
  ]));

describe("SCSS", () =>
  testCaptures("scss", [
    ["a { b:hover { c:d; } e: f }", "(property_name) @name", ["c", "e"]],
    ["a { b: url(//c.org/d;e); } // f", "(js_comment) @comment", ["// f"]],
    ["@include m.x($a: 1) using ($b) { c: #{$b} }", "(include_statement name: (_) @name)", ["m.x"]],
  ]));

describe("Less", () =>
  testCaptures("less", [
    [".a() { .b(); } .c { .a; }", "(mixin_statement name: (_) @name)", [".a"]],
    ["@a: { b: c; }; @page :first { d: e }", "(declaration name: (_) @name)", ["@a"]],
  ]));

describe("JSX in JavaScript", () =>
  testCaptures("javascript", [
    ['<var class="a" for={b} />', "(jsx_attribute (property_identifier) @name)", ["class", "for"]],
  ]));

describe("JSON", () => testCaptures("json", [["[NaN, -Infinity, 1,]", "(number) @number", ["NaN", "-Infinity", "1"]]]));
