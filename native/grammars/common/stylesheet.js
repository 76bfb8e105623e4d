// What SCSS and Less share. Almost anything may stand in their selectors and values, so these are flat lists of parts,
// and stylesheet_scanner.h tells a rule from a declaration.
import { upstream } from "./extend.js";

export const NAME = /([-\w\u0080-\uffff]|\\.)+/;
const OPERATORS = [..."/*+<>=&~#!$@:,"];

const quoted = ($, quote, interpolates) =>
  seq(
    quote,
    repeat(
      choice(
        alias(token.immediate(prec(3, new RegExp(`([^${quote}\\\\#\\n]|\\\\(.|\\r?\\n))+`))), $.string_content),
        alias(token.immediate("#"), $.string_content),
        ...(interpolates ? [$.interpolation] : []),
      ),
    ),
    quote,
  );

/** An at-rule with a keyword of its own. */
export const directive = ($, keyword, ...head) => seq(keyword, ...head, repeat($._value), choice($._end, $.block));

export const stylesheetGrammar = ({ name, statements, values = () => [], interpolatesInStrings = false, rules }) =>
  grammar(upstream("css"), {
    name,
    externals: ($) => [$._rule_start, $._mixin_start, $._implied_semicolon, $._error_recovery],
    rules: {
      _top_level_item: ($) => $._block_item,
      _block_item: ($) =>
        choice($.rule_set, $.declaration, $.import_statement, $.media_statement, $.at_rule, ";", ...statements($)),
      _end: ($) => choice(";", $._implied_semicolon),
      block: ($) => seq("{", repeat($._block_item), "}"),

      media_statement: ($) => directive($, "@media"),
      at_rule: ($) => directive($, $.at_keyword),
      at_keyword: () => /@[-\w]+/,

      rule_set: ($) => seq($._rule_start, $.selectors, $.block),
      selectors: ($) => repeat1($._selector),
      _selector: ($) =>
        choice(
          $.class_selector,
          $.id_selector,
          $.pseudo_class_selector,
          $.nesting_selector,
          $.universal_selector,
          alias($.grid_value, $.attribute_selector),
          alias(NAME, $.tag_name),
          $.parenthesized_value,
          $.interpolation,
          $.string_value,
          $.variable,
          ...[..."/+<>=~!|%^,"],
        ),
      _attached_name: () => token.immediate(prec(1, NAME)),
      class_selector: ($) => seq(".", optional(alias($._attached_name, $.class_name))),
      id_selector: ($) => seq("#", optional(alias($._attached_name, $.id_name))),
      pseudo_class_selector: ($) => seq(":", optional(alias($._attached_name, $.class_name))),

      declaration: ($) => seq($.property_name, ":", repeat($._value), $._end),
      property_name: ($) => seq(repeat1(choice(NAME, "*", $.interpolation)), optional(choice("+", "+_"))),

      _value: ($) =>
        choice(
          $.plain_value,
          alias("url", $.plain_value),
          $.variable,
          $.color_value,
          $.integer_value,
          $.float_value,
          $.string_value,
          $.call_expression,
          $.parenthesized_value,
          $.grid_value,
          $.interpolation,
          $.important,
          ...OPERATORS,
          ...values($),
        ),
      integer_value: () => /-?\d+[a-zA-Z%]*/,
      float_value: () => /-?\d*\.\d+[a-zA-Z%]*/,
      color_value: () => /#[0-9a-fA-F]{3,8}/,
      important: () => /![a-zA-Z]+/,
      // eslint-disable-next-line no-useless-escape -- tree-sitter reads a bare [ in a class as the start of another
      plain_value: () => /([^\s;{}()\[\]"'`\\\/*+<>=&~#!$@:,]|\\.)+/,
      string_value: ($) => choice(quoted($, '"', interpolatesInStrings), quoted($, "'", interpolatesInStrings)),
      _inner_value: ($) => choice($._value, ";", $.block),
      parenthesized_value: ($) => seq("(", repeat($._inner_value), ")"),
      grid_value: ($) => seq("[", repeat($._value), "]"),
      call_expression: ($) =>
        choice(
          seq(alias($.plain_value, $.function_name), $.arguments),
          prec(1, seq(alias("url", $.function_name), alias($._url_arguments, $.arguments))),
        ),
      arguments: ($) => seq(token.immediate(prec(1, "(")), repeat($._inner_value), ")"),
      // An unquoted address may hold `//` and `;`.
      _url_arguments: ($) =>
        seq(
          token.immediate(prec(1, "(")),
          optional(alias(token.immediate(prec(3, /([^\s"'()~]|#\{[^}]*\})+/)), $.plain_value)),
          repeat($._inner_value),
          ")",
        ),
      js_comment: () => token(seq("//", /.*/)),
      ...rules,
    },
  });
