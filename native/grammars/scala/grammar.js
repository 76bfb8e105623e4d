import { allowAfter, upstream } from "../common/extend.js";

export default grammar(upstream("scala"), {
  name: "scala",
  rules: {
    // new Base(size) with Logged { … }
    instance_expression: ($, previous) =>
      allowAfter(previous, $._constructor_application, repeat1(seq("with", $._annotated_type))),

    // extends Base(size)(order) with Logged
    extends_clause: ($, previous) =>
      allowAfter(previous, $.arguments, repeat1(choice($.arguments, seq("with", $._annotated_type)))),
  },
});
