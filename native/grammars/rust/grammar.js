import { allow, allowBefore, replace, upstream } from "../common/extend.js";

const base = upstream("rust");
const { rules } = base.grammar;

const foreignItemRules = {
  // unsafe extern "C" { pub safe fn f(); pub unsafe static A: u8; pub type Opaque; }
  foreign_mod_item: ($, previous) =>
    replace(
      allowBefore(previous, $.extern_modifier, "unsafe"),
      $.declaration_list,
      alias($._foreign_items, $.declaration_list),
    ),

  // These forms have their own list so that `safe` stays an ordinary name everywhere else.
  _foreign_items: ($) =>
    allow(
      rules.declaration_list,
      $._declaration_statement,
      alias($._safe_function, $.function_signature_item),
      alias($._qualified_static, $.static_item),
      alias($._visible_opaque_type, $.associated_type),
    ),
  _safe_function: ($) =>
    replace(rules.function_signature_item, optional($.function_modifiers), alias("safe", $.function_modifiers)),
  _qualified_static: () => replace(rules.static_item, "static", seq(choice("safe", "unsafe"), "static")),
  _visible_opaque_type: ($) => seq($.visibility_modifier, "type", field("name", $._type_identifier), ";"),
};

export default grammar(base, {
  name: "rust",
  conflicts: ($, previous) => [...previous, [$.function_modifiers, $.foreign_mod_item]],
  rules: {
    ...foreignItemRules,

    // &raw[..]: `raw` is a keyword only before `const` or `mut`.
    _reserved_identifier: ($, previous) => choice(previous, alias("raw", $.identifier)),
    captured_pattern: ($, previous) => allow(previous, $.identifier, $._reserved_identifier),

    // str![...]: a macro may be named after a primitive type.
    macro_invocation: ($, previous) => allow(previous, $.identifier, alias("str", $.identifier)),

    // Point { #[cfg(a)] x, .. }
    field_pattern: ($, previous) => seq(repeat($.attribute_item), previous),

    // struct Marker<T> where T: Copy;
    struct_item: ($, previous) =>
      allow(previous, seq(optional($.where_clause), field("body", $.field_declaration_list)), seq($.where_clause, ";")),

    // where (): Trait
    where_predicate: ($, previous) => allow(previous, $.tuple_type, $.unit_type),

    // Macros may use `~`, and their patterns a bare `$`.
    _non_special_token: (_, previous) => choice(previous, "~"),
    _token_pattern: (_, previous) => choice(previous, prec(-1, "$")),
  },
});
