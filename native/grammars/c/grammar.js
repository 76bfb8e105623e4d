import { cFamilyExternals, cFamilyExtras, cFamilyRules } from "../common/cfamily.js";
import { allow, allowAfter, upstream } from "../common/extend.js";

export default grammar(upstream("c"), {
  name: "c",
  externals: cFamilyExternals,
  extras: cFamilyExtras,
  rules: {
    ...cFamilyRules,
    enum_specifier: ($, previous) => allowAfter(previous, "enum", $._before_tag),

    // case 'a' ... 'z':
    case_statement: ($, previous) => allowAfter(previous, field("value", $.expression), seq("...", $.expression)),

    // unsigned : 4;
    field_declaration: ($, previous) => allow(previous, $._field_declaration_declarator, $.bitfield_clause),

    // _Atomic(int) count;
    macro_type_specifier: ($, previous) =>
      choice(
        previous,
        prec(1, seq(field("name", alias("_Atomic", $.identifier)), "(", field("type", $.type_descriptor), ")")),
      ),

    // A stray semicolon among the fields, as after a macro.
    _field_declaration_list_item: ($, previous) => choice(cFamilyRules._field_declaration_list_item($, previous), ";"),
  },
});
