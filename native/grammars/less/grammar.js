import { NAME, directive, stylesheetGrammar } from "../common/stylesheet.js";

const mixinName = ($) => field("name", alias(token(seq(/[.#]/, NAME)), $.identifier));

export default stylesheetGrammar({
  name: "less",
  statements: ($) => [
    alias($._variable_declaration, $.declaration),
    alias($._page_rule, $.at_rule),
    alias($._function_statement, $.call_expression),
    $.mixin_statement,
    $.include_statement,
    $.extend_statement,
  ],
  values: ($) => [$.javascript_value],
  rules: {
    variable: () => /@@?[-\w]+/,
    interpolation: () => /[@$]\{[-\w]+\}/,
    javascript_value: () => /`[^`]*`/,
    _variable_declaration: ($) =>
      prec(1, seq(field("name", alias($.at_keyword, $.variable)), ":", repeat($._value), choice($._end, $.block))),
    // `@page :first` sets no variable.
    _page_rule: ($) => directive($, alias("@page", $.at_keyword)),
    _function_statement: ($) => seq(alias(NAME, $.function_name), $.arguments),

    import_statement: ($) => seq("@import", repeat($._value), $._end),
    mixin_statement: ($) =>
      seq($._mixin_start, mixinName($), alias($.parenthesized_value, $.parameters), repeat($._value), $.block),
    include_statement: ($) => seq(mixinName($), repeat($._value), $._end),
    extend_statement: ($) => seq($.nesting_selector, repeat($._value), $._end),
  },
});
