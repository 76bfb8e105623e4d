import { allow, upstream } from "../common/extend.js";

export default grammar(upstream("bash"), {
  name: "bash",
  rules: {
    // exec 3<> file
    file_redirect: (_, previous) => allow(previous, ">|", "<>"),
    // $((16#$digits))
    number: ($, previous) => allow(previous, $.expansion, $.simple_expansion),
    // $((0x$digits))
    _arithmetic_literal: ($, previous) => allow(previous, $.number, alias($._expanded_hexadecimal, $.number)),
    _expanded_hexadecimal: ($) => seq("0x", choice($.expansion, $.simple_expansion)),
    // ${text:$start:1}
    _expansion_max_length: ($) => {
      const bound = choice(
        $._expansion_max_length_expression,
        $.parenthesized_expression,
        $.command_substitution,
        /\n/,
      );
      const part = seq(field("operator", ":"), optional(bound));
      return seq(part, optional(part));
    },
    _expansion_max_length_expression: ($, previous) =>
      allow(previous, $.expansion, $.simple_expansion, $.arithmetic_expansion),
    // for …; done <<< "$text"
    redirected_statement: ($, previous) =>
      allow(previous, $.while_statement, $.for_statement, $.case_statement, $.compound_statement),
    // [ \( a -o b \) -a c ]
    parenthesized_expression: ($, previous) => choice(previous, seq("\\(", $._expression, "\\)")),
  },
});
