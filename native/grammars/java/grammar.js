import { allow, allowAfter, allowBefore, upstream } from "../common/extend.js";

export default grammar(upstream("java"), {
  name: "java",
  rules: {
    // import module java.base;
    import_declaration: (_, previous) => allow(previous, "static", "module"),

    // Statements may come before super(...) or this(...).
    constructor_body: ($) => seq("{", repeat(choice($.statement, $.explicit_constructor_invocation)), "}"),

    // case Circle _, Square _ -> ...
    switch_label: ($, previous) => allowAfter(previous, $.pattern, repeat1(seq(",", $.pattern))),

    // case final Circle c -> ...; case Shape.Circle(var radius) -> ...
    type_pattern: (_, previous) => seq(optional("final"), previous),
    record_pattern: ($, previous) => allow(previous, $.generic_type, $.scoped_type_identifier),

    // String @Nullable ... names
    spread_parameter: ($, previous) => allowBefore(previous, "...", repeat1($._annotation)),
  },
});
