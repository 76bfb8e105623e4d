import { NAME, directive, stylesheetGrammar } from "../common/stylesheet.js";

const named = ($) => field("name", alias(NAME, $.identifier));

export default stylesheetGrammar({
  name: "scss",
  interpolatesInStrings: true,
  statements: ($) => [
    alias($._variable_declaration, $.declaration),
    $.use_statement,
    $.forward_statement,
    $.mixin_statement,
    $.function_statement,
    $.include_statement,
  ],
  rules: {
    variable: () => /([-\w]+\.)?\$[-\w\u0080-\uffff]+/,
    interpolation: ($) => seq("#{", repeat($._value), "}"),
    _variable_declaration: ($) => seq(field("name", $.variable), ":", repeat($._value), $._end),

    import_statement: ($) => seq("@import", repeat($._value), $._end),
    use_statement: ($) => seq("@use", repeat($._value), $._end),
    forward_statement: ($) => seq("@forward", repeat($._value), $._end),
    mixin_statement: ($) => seq("@mixin", named($), optional(alias($.parenthesized_value, $.parameters)), $.block),
    function_statement: ($) => seq("@function", named($), alias($.parenthesized_value, $.parameters), $.block),
    include_statement: ($) => directive($, "@include", field("name", alias(/[-\w.\u0080-\uffff]+/, $.identifier))),
  },
});
