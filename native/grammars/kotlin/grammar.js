import { allow, allowAfter, replace, upstream, without } from "../common/extend.js";

const PREFIX = 12;
const POSTFIX = 13;
const commaSeparated = (rule) => seq(rule, repeat(seq(",", rule)), optional(","));
const withField = (rule, name, part) => replace(rule, part, field(name, part));
/** Modifiers that are also good names, beyond those that the published grammar knows. */
const SOFT_KEYWORDS = "abstract external final infix inline internal open override private protected public sealed";

export default grammar(upstream("kotlin"), {
  name: "kotlin",

  externals: ($, previous) => [...previous.filter(({ value }) => value !== "$"), $._string_content, $._not_in],

  // Otherwise `@Marker data class A` also reads as the infix call of `class`.
  reserved: { global: () => ["class", "interface", "object", "fun", "val", "var"] },

  conflicts: ($, previous) => [
    ...without(previous, [$.constructor_invocation, $._unescaped_annotation]),
    [$.call_expression],
    [$.unary_expression, $.binary_expression, $.call_expression],
    [$.visibility_modifier, $._reserved_identifier],
    [$.inheritance_modifier, $._reserved_identifier],
    [$.member_modifier, $._reserved_identifier],
  ],

  rules: {
    // `!a.b()` negates the call's result.
    unary_expression: ($) =>
      choice(
        prec.left(PREFIX, seq(field("operator", choice("++", "--", "+", "-", "!")), field("argument", $.expression))),
        prec.left(POSTFIX, seq(field("argument", $.expression), field("operator", choice("++", "--", "!!")))),
      ),

    // `f(a) { … }` is one call, and `f<A>(b)` is no comparison.
    call_expression: ($) =>
      prec(
        POSTFIX,
        seq(
          $.expression,
          optional(prec.dynamic(3, $.type_arguments)),
          prec.dynamic(-1, choice($.value_arguments, seq(optional($.value_arguments), $.annotated_lambda))),
        ),
      ),

    navigation_expression: ($) =>
      prec(
        POSTFIX,
        seq(
          $.expression,
          choice(seq(choice(".", alias($._q_dot, "?."), "::"), $.identifier), seq("::", alias("class", $.identifier))),
        ),
      ),

    // An annotation's arguments follow with no space, unlike the parameters in `@Composable () -> Unit`.
    _unescaped_annotation: ($) =>
      choice(alias($._annotation_type, $.user_type), alias($._annotation_call, $.constructor_invocation)),
    _annotation_type: ($) => prec.right(seq($.identifier, repeat(seq(token.immediate("."), $.identifier)))),
    _annotation_call: ($) =>
      seq(alias($._annotation_type, $.user_type), alias($._annotation_arguments, $.value_arguments)),
    _annotation_arguments: ($) => seq(token.immediate("("), optional(commaSeparated($.value_argument)), ")"),
    annotated_expression: (_, previous) => prec.dynamic(-1, previous),

    expression: ($, previous) => choice(previous, $.break_expression, $.continue_expression),
    _reserved_identifier: ($, previous) =>
      prec.dynamic(-1, choice(previous.content, alias(choice(...SOFT_KEYWORDS.split(" ")), $.identifier))),

    // Fields, by which a query can ask for a part or for its absence.
    function_declaration: ($, previous) => withField(withReceiver($, previous), "returns", $.type),
    property_declaration: ($, previous) =>
      withField(withField(withReceiver($, previous), "value", $.expression), "value", $.property_delegate),
    class_declaration: ($, previous) => withField(previous, "constructor", $.primary_constructor),
    class_parameter: (_, previous) => withField(previous, "binding", choice("val", "var")),
    lambda_literal: ($, previous) => withField(previous, "parameters", $.lambda_parameters),
    when_expression: ($, previous) => withField(previous, "subject", $.when_subject),

    // A loop's body may start on the next line.
    for_statement: ($, previous) =>
      replace(previous, optional(choice($.block, $.statement)), choice($.block, $.statement, ";")),
    while_statement: ($, previous) =>
      replace(previous, optional(choice($.block, $.statement, ";")), choice($.block, $.statement, ";")),

    // is Cat if hungry -> …
    when_entry: ($, previous) => allow(previous, optional(","), seq("if", field("guard", $.expression))),
    in_expression: ($, previous) => replace(previous, "!in", alias($._not_in, "!in")),
    range_test: ($, previous) => replace(previous, "!in", alias($._not_in, "!in")),

    type_parameters: ($) => seq("<", commaSeparated($.type_parameter), ">"),
    type_arguments: ($) => seq("<", commaSeparated($.type_projection), ">"),
    collection_literal: ($) => seq("[", optional(commaSeparated($.expression)), "]"),
    catch_block: ($, previous) => allowAfter(previous, $.type, ","),

    // `$name` is an interpolation.
    string_literal: ($) =>
      seq('"', repeat(choice(alias($._string_content, $.string_content), $.escape_sequence, $.interpolation)), '"'),
    multiline_string_literal: (_, previous) => replace(previous, choice('"""', '""""'), alias(/"""+/, '"""')),
  },
});

/** The dot after an extension's receiver is not optional. */
function withReceiver($, declaration) {
  return replace(declaration, seq($._receiver_type, optional(".")), seq(field("receiver", $._receiver_type), "."));
}
