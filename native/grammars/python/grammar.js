import { allowAfter, upstream } from "../common/extend.js";

export default grammar(upstream("python"), {
  name: "python",
  rules: {
    // def f[T = int](x: T): ...
    type_parameter: ($, previous) => allowAfter(previous, $.type, $.default_type),
    default_type: ($) => seq("=", $.type),
  },
});
