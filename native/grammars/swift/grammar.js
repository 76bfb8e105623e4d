import { allow, replace, upstream, without } from "../common/extend.js";

const base = upstream("swift");

// Upstream gives postfix forms less precedence than operators, and so reads `!a.f()` as `(!a).f()`.
const POSTFIX = 13;
const BITWISE = 10;
const COMPARISON = 6;
const CLOSURE_CALL = -2;

const withPlainOperand = ($, previous) => replace(previous, $._expr_hack_at_ternary_binary_suffix, $._expression);
const callWith = ($, suffix) => prec.dynamic(1, seq($._expression, alias(suffix, $.call_suffix)));

// In `if let a = await b.c { … }` the brace may open the block.
const withMemberOperand = ($, previous) =>
  allow(previous, prec.left(0, $.call_expression), prec.dynamic(-1, prec.left(0, $.navigation_expression)));

const precedenceRules = {
  navigation_expression: (_, previous) => prec.left(POSTFIX, previous.content),
  postfix_expression: (_, previous) => prec.left(POSTFIX, previous.content),
  _expression: ($, previous) => {
    const chained = seq($._expression, alias($._immediate_quest, "?"));
    return replace(previous, chained, prec(POSTFIX, chained));
  },

  // A brace after an operand may open a block, as in `if a == b { … }`, so a bare trailing closure still binds loosely.
  call_expression: ($) =>
    choice(prec(POSTFIX, callWith($, $._argument_suffix)), prec(CLOSURE_CALL, callWith($, $._closure_suffix))),
  _argument_suffix: ($) =>
    prec(CLOSURE_CALL, choice($.value_arguments, prec.dynamic(1, seq($.value_arguments, $._fn_call_lambda_arguments)))),
  _closure_suffix: ($) => prec(CLOSURE_CALL, prec.dynamic(-1, $._fn_call_lambda_arguments)),
  _expression_with_willset_didset: (_, previous) => prec.dynamic(3, previous.content),

  try_expression: withMemberOperand,
  await_expression: withMemberOperand,

  // `.some(1)` calls `.some`.
  prefix_expression: ($, previous) =>
    choice(previous, prec.left(POSTFIX + 1, seq(field("operation", $._leading_dot), previous.content.members[1]))),
  _leading_dot: ($) => prec.right($._dot),
  _prefix_unary_operator: (_, previous) =>
    prec.right(choice(...previous.content.members.filter(({ name }) => name !== "_dot"))),

  ...Object.fromEntries(
    ["range", "infix", "nil_coalescing", "equality", "conjunction", "disjunction", "ternary"].map((name) => [
      `${name}_expression`,
      withPlainOperand,
    ]),
  ),
  bitwise_operation: ($, previous) => prec.left(BITWISE, withPlainOperand($, previous.content)),
  comparison_expression: ($, previous) => prec.left(COMPARISON, withPlainOperand($, previous.content)),
};

export default grammar(base, {
  name: "swift",
  extras: ($, previous) => [...previous, $.directive],
  conflicts: ($, previous) => [
    ...without(previous, [$.call_suffix, $.expr_hack_at_ternary_binary_call_suffix]),
    [$._argument_suffix],
    [$._contextual_simple_identifier, $.sending_type],
    [$._contextual_simple_identifier, $.ownership_expression],
  ],
  rules: {
    ...precedenceRules,

    // `#if` may stand between members, cases and attributes, so it is skipped like a comment.
    directive: () => token(prec(-3, choice(/#(if|elseif)[ \t(!][^\r\n]*/, "#else", "#endif"))),
    _unary_expression: ($, previous) => replace(previous, $.directive, $.ownership_expression),

    // In `if case .some(let a) = b` the pattern is a node, as it is in a `switch`.
    _direct_or_indirect_binding: ($, previous) =>
      replace(previous, $._binding_pattern_no_expr, alias($._binding_pattern_no_expr, $.pattern)),

    // ()
    tuple_expression: (_, previous) => choice(previous, prec(-1, seq("(", ")"))),
    // throws(ParseError)
    throws: ($, previous) => choice(previous, prec(1, seq($._throws_keyword, token.immediate("("), $.user_type, ")"))),
    // nonisolated(unsafe) var a
    ownership_modifier: (_, previous) => choice(previous, "nonisolated(unsafe)", "nonisolated(nonsending)"),
    // func f(on a: isolated Worker)
    _parameter_ownership_modifier: (_, previous) => choice(previous, "isolated", "__owned", "__shared"),
    // func f(_ a: sending Box) -> sending Box
    _unannotated_type: ($, previous) => allow(previous, $.opaque_type, $.sending_type),
    sending_type: ($) => prec.right(seq("sending", $._type)),
    // consume a
    ownership_expression: ($) => seq(choice("consume", "copy"), choice($.simple_identifier, $.self_expression)),
    _contextual_simple_identifier: (_, previous) => choice(previous, "sending", "consume", "copy"),
    // func f(@A @B _ a: Int)
    _function_value_parameter: ($, previous) => replace(previous, optional($.attribute), repeat($.attribute)),
    // (_: Int) -> Void
    _tuple_type_item_identifier: ($, previous) => choice(previous, prec(-1, seq($.wildcard_pattern, ":"))),
    // In `[~mask]` the tilde is an operator.
    suppressed_constraint: (_, previous) => prec(-2, previous),
    // func `adds two numbers`()
    simple_identifier: (_, previous) => choice(previous, /`[^\r\n` ]+ [^\r\n`]*`/),
  },
});
