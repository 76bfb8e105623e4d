import { allow, replace, upstream } from "../common/extend.js";

export default grammar(upstream("go"), {
  name: "go",
  rules: {
    // new(1 + 2). What may be either a type or a value, as in new(T), stays a type.
    call_expression: ($, previous) =>
      replace(
        previous,
        seq(
          field("function", alias(choice("new", "make"), $.identifier)),
          field("arguments", alias($.special_argument_list, $.argument_list)),
        ),
        choice(
          seq(
            field("function", alias("make", $.identifier)),
            field("arguments", alias($.special_argument_list, $.argument_list)),
          ),
          seq(
            field("function", alias("new", $.identifier)),
            field("arguments", alias($._type_or_value_arguments, $.argument_list)),
          ),
        ),
      ),
    _type_or_value_arguments: ($) =>
      allow(upstream("go").grammar.rules.special_argument_list, $._type, prec.dynamic(-10, $._expression)),
  },
});
