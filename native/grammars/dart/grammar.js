import { allow, replace, upstream } from "../common/extend.js";

const base = upstream("dart");
const definitions = base.grammar.rules._top_level_definition.members;

const mentions = (rule, name) => JSON.stringify(rule).includes(`"name":"${name}"`);
const endsInSemicolon = (rule) => rule.type === "SEQ" && mentions(rule.members.at(-1), "_semicolon");

const withNamedType = ($, previous) =>
  replace(previous, $._type_not_void_not_function, alias($._type_not_void_not_function, $.named_type));

// Facts link to nodes, and upstream has none for a type or for a top-level variable.
export default grammar(base, {
  name: "dart",
  conflicts: ($, previous) => [
    ...previous,
    [$._primary, $.labeled_statement],
    [$.label, $.labeled_statement],
    [$._postfix_expression, $.method_invocation],
  ],
  rules: {
    _type_not_function: withNamedType,
    _type_not_void: withNamedType,

    _top_level_definition: ($) =>
      choice(...definitions.filter((each) => !endsInSemicolon(each)), alias($._top_level_declaration, $.declaration)),
    _top_level_declaration: () => choice(...definitions.filter(endsInSemicolon)),

    // `Box<T>.of(a).b`, which upstream reads as two comparisons
    _primary: ($, previous) => choice(previous, $.constructor_invocation),
    postfix_expression: (_, previous) => prec.right(previous.content.members[0]),
    assignable_expression: (_, previous) =>
      choice(...previous.members.filter((each) => !mentions(each, "constructor_invocation"))),

    // f!(a), f(a)(b)
    method_invocation: ($, previous) => {
      const called = choice($.method_invocation, alias($._mi_null_assertion, $.null_assertion_expression));
      return choice(previous, prec.dynamic(1, seq(field("function", called), field("arguments", $.argument_part))));
    },
    _postfix_expression: ($, previous) => replace(previous, seq($._primary, repeat($.selector)), $._primary),

    // outer: for (…) { … }
    _statement: ($, previous) => allow(previous, $.block, $.labeled_statement),
  },
});
