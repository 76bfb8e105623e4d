import { cFamilyExternals, cFamilyExtras, cFamilyRules } from "../common/cfamily.js";
import { allow, allowAfter, allowBefore, replace, upstream } from "../common/extend.js";

const base = upstream("cpp");
const namedEnum = base.grammar.rules.enum_specifier.content.members[2].members[0];

/** A bare `export` stands beside the declaration that it exports, which so keeps its place in the tree. */
const orModuleItem = (inherited) => ($, previous) =>
  choice(inherited($, previous), $.module_declaration, $.import_declaration, $.export_declaration, "export");

const moduleRules = {
  _top_level_item: orModuleItem(cFamilyRules._top_level_item),
  _block_item: orModuleItem(cFamilyRules._block_item),

  // `module` and `import` remain ordinary names, so the scanner tells when they are keywords.
  module_declaration: ($) =>
    prec(1, seq(optional("export"), alias($._module_keyword, "module"), optional(field("name", $.module_name)), ";")),
  import_declaration: ($) =>
    prec(
      1,
      seq(
        optional("export"),
        alias($._import_keyword, "import"),
        choice(field("name", $.module_name), field("header", choice($.string_literal, $.system_lib_string))),
        ";",
      ),
    ),
  module_name: ($) => repeat1(choice($.identifier, ".", ":")),
  export_declaration: ($) => prec(1, seq("export", field("body", $.declaration_list))),
};

const macroRules = {
  class_specifier: ($, previous) => allowAfter(previous, "class", $._before_tag),
  // Also `enum : unsigned { }`.
  enum_specifier: ($, previous) =>
    replace(
      allowAfter(previous, optional(choice("class", "struct")), $._before_tag),
      choice(namedEnum, field("body", $.enumerator_list)),
      choice(namedEnum, seq(optional($._enum_base_clause), field("body", $.enumerator_list))),
    ),
  namespace_definition: ($, previous) =>
    allowAfter(previous, choice($._namespace_identifier, $.nested_namespace_specifier), $._after_declarator),
  alias_declaration: ($, previous) => allowAfter(previous, field("name", $._type_identifier), $._after_declarator),
  reference_declarator: ($, previous) => allowAfter(previous, choice("&", "&&"), $._before_name),
  reference_field_declarator: ($, previous) => allowAfter(previous, choice("&", "&&"), $._before_name),

  // Qt's `signals:` and `public slots:`
  _field_declaration_list_item: ($, previous) =>
    choice(
      cFamilyRules._field_declaration_list_item($, previous),
      seq(alias($._signals_keyword, $.access_specifier), ":"),
      seq($.access_specifier, alias(choice("slots", "Q_SLOTS"), "slots"), ":"),
    ),
};

const orMemberPointer = ($, previous, name, declarator) =>
  allowBefore(cFamilyRules[name]($, previous), declarator, $._scope_resolution);

const standardRules = {
  // (object->*(table.method))(); inner.operator->()
  field_expression: ($, previous) =>
    allow(allow(previous, ".*", "->*"), $.destructor_name, $.operator_name, $.parenthesized_expression),

  // "%" PRIu64 " bytes"
  _string: (_, previous) => prec.right(previous),
  concatenated_string: ($, previous) =>
    choice(previous, prec.right(seq($.string_literal, $.identifier, repeat(choice($.identifier, $.string_literal))))),

  // &operator*(); unsigned(count); typename T::Tag(); typename T::Tag{}
  call_expression: ($, previous) =>
    allow(
      // `void (*done)()` declares a pointer, although upstream ranks a declarator in parentheses at -10.
      replace(previous, $.primitive_type, choice(prec.dynamic(-11, $.primitive_type), $.operator_name)),
      $.operator_name,
      alias("unsigned", $.primitive_type),
      alias($._dependent_class, $.dependent_type),
    ),
  compound_literal_expression: ($, previous) =>
    allow(previous, $.primitive_type, alias($._dependent_class, $.dependent_type)),
  _dependent_class: ($) =>
    prec.dynamic(-5, seq("typename", alias($.qualified_type_identifier, $.qualified_identifier))),

  // template <class... Ts> void f(Ts*... items);
  variadic_parameter_declaration: ($, previous) =>
    allow(previous, $.variadic_declarator, alias($._variadic_pointer, $.pointer_declarator)),
  _variadic_pointer: ($) => seq("*", field("declarator", $.variadic_declarator)),

  // void (Gear::*turn)(int), as a member, a type name or a type
  parenthesized_field_declarator: ($, previous) =>
    orMemberPointer($, previous, "parenthesized_field_declarator", $._field_declarator),
  parenthesized_type_declarator: ($, previous) =>
    orMemberPointer($, previous, "parenthesized_type_declarator", $._type_declarator),
  abstract_parenthesized_declarator: ($, previous) =>
    choice(previous, prec(1, seq("(", $._scope_resolution, "*", ")"))),

  // void f(double) = delete;
  function_definition: ($, previous) =>
    allow(previous, field("body", choice($.compound_statement, $.try_statement)), $.delete_method_clause),

  // delete[] *item: as one token, the brackets cannot start a lambda.
  delete_expression: (_, previous) => allow(previous, seq("[", "]"), "[]"),

  // (a = f(), &a)
  parenthesized_expression: ($, previous) =>
    choice(previous, seq("(", alias($._assignment_and_more, $.comma_expression), ")")),
  _assignment_and_more: ($) =>
    seq(
      field("left", alias($._assignment_expression_lhs, $.assignment_expression)),
      ",",
      field("right", choice($.expression, $.comma_expression)),
    ),

  // template <typename Pointer = const Node*>
  optional_type_parameter_declaration: ($, previous) =>
    allow(previous, $.type_specifier, alias($._compound_type, $.type_descriptor)),
  _compound_type: ($) =>
    choice(
      seq(
        repeat1($.type_qualifier),
        field("type", $.type_specifier),
        field("declarator", optional($._abstract_declarator)),
      ),
      seq(field("type", $.type_specifier), field("declarator", $._abstract_declarator)),
    ),

  // new Node*[size]
  new_expression: ($, previous) => allowAfter(previous, field("type", $.type_specifier), $._new_pointers),
  _new_pointers: () => prec.right(repeat1("*")),

  // void f(Options options = {}); void g(Node* = nullptr);
  optional_parameter_declaration: ($, previous) =>
    allow(
      allow(previous, $.expression, $.initializer_list),
      $.abstract_reference_declarator,
      $.abstract_pointer_declarator,
    ),

  // extern template class Box<int>;
  template_instantiation: ($, previous) =>
    allow(
      choice(previous, seq("template", field("type", $.type_specifier), ";")),
      "template",
      prec(1, seq("extern", "template")),
    ),

  // using typename Base::Value; using Bases::operator()...;
  using_declaration: (_, previous) => allowBefore(allow(previous, "enum", "typename"), ";", "..."),
};

export default grammar(base, {
  name: "cpp",
  externals: ($, previous) => [
    ...previous,
    ...cFamilyExternals($),
    $._module_keyword,
    $._import_keyword,
    $._signals_keyword,
  ],
  extras: cFamilyExtras,
  conflicts: ($, previous) => [
    ...previous,
    [$._declarator, $.call_expression],
    [$.sized_type_specifier, $.call_expression],
    [$.type_specifier, $._dependent_class],
    [$._class_name, $._dependent_class],
    [$.field_expression, $.template_method],
  ],
  rules: { ...cFamilyRules, ...moduleRules, ...macroRules, ...standardRules },
});
