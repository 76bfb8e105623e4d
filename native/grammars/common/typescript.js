// The extension that TypeScript and TSX share.
import { ecmascriptRules } from "./ecmascript.js";
import { allow, replace, upstream, without } from "./extend.js";

const importCall = ($) => alias($._type_query_call_expression_in_type_annotation, $.call_expression);
const importMember = ($) => alias($._type_query_member_expression_in_type_annotation, $.member_expression);

const tupleLabel = ($, previous) =>
  allow(previous, $.identifier, alias(choice("any", "boolean", "number", "object", "string", "symbol"), $.identifier));

const base = upstream("typescript").grammar;
const javascript = upstream("javascript").grammar;

const moduleRules = {
  // declare module "m" { global { } }
  statement: ($, previous) => choice(previous, alias($._nested_global, $.ambient_declaration)),
  _nested_global: ($) => seq("global", $.statement_block),

  // import source = require("s"): the words that name import phases remain ordinary names.
  import_alias: ($, previous) => allow(previous, $.identifier, alias(choice("defer", "source"), $.identifier)),
  import_require_clause: ($, previous) => allow(previous, $.identifier, alias(choice("defer", "source"), $.identifier)),

  // export type * from "./a"; export type * as n from "./a"
  export_statement: ($, previous) =>
    ecmascriptRules.export_statement(
      $,
      choice(
        previous,
        seq("export", "type", choice("*", $.namespace_export), $._from_clause, $._semicolon),
        seq("export", field("declaration", alias($._import_require, $.import_statement))),
        seq("export", "default", field("declaration", alias($._anonymous_signature, $.function_signature))),
      ),
    ),

  // export import a = require("a")
  _import_require: ($) => seq("import", $.import_require_clause, $._semicolon),

  // export default function (a: string): void;
  _anonymous_signature: ($) =>
    seq(
      optional("async"),
      "function",
      $._call_signature,
      choice($._semicolon, $._function_signature_automatic_semicolon),
    ),
};

const typeRules = {
  // interface Box<in out T> {}
  type_parameter: ($, previous) =>
    allow(
      previous,
      field("name", $._type_identifier),
      seq(choice("in", "out", seq("in", "out")), field("name", $._type_identifier)),
      field("name", alias("out", $.type_identifier)),
    ),

  // import("./m").T<string>[]: an import type goes wherever a named type does.
  type: ($, previous) => choice(...previous.members.filter((member) => member.type === "SYMBOL")),
  primary_type: ($, previous) => choice(previous, importCall($), importMember($)),
  generic_type: ($, previous) => allow(previous, $.nested_type_identifier, importMember($), importCall($)),
  _type_query_call_expression_in_type_annotation: ($) =>
    seq(field("function", $.import), field("arguments", $.arguments)),
  _type_query_member_expression_in_type_annotation: ($) =>
    seq(
      field("object", choice(importCall($), importMember($))),
      ".",
      field("property", alias($.identifier, $.property_identifier)),
    ),

  // [symbol: string]: a label may spell a predefined type.
  tuple_parameter: tupleLabel,
  optional_tuple_parameter: tupleLabel,

  // `\n${A}`
  template_literal_type: ($, previous) => allow(previous, $.template_type, $.escape_sequence),

  // (type extends A ? B : C): after a parenthesis, `type` is read as the keyword that may name a parameter.
  parenthesized_type: ($, previous) => allow(previous, $.type, alias($._conditional_on_keyword, $.conditional_type)),
  _conditional_on_keyword: ($) =>
    replace(base.rules.conditional_type, field("left", $.type), field("left", alias("type", $.type_identifier))),

  // typeof import.meta.env
  _type_query_member_expression: ($, previous) => allow(previous, $.this, $.meta_property),

  // keyof readonly A[]
  index_type_query: ($, previous) => allow(previous, $.primary_type, $.readonly_type),
};

const statementRules = {
  // A declaration, with the shape that it has in JavaScript. Upstream reads it as an assignment.
  declaration: ($, previous) => choice(previous, $.using_declaration),
  using_declaration: ($) =>
    replace(javascript.rules.using_declaration, $.variable_declarator, alias($._resource, $.variable_declarator)),
  _resource: ($) => seq(field("name", $.identifier), field("type", optional($.type_annotation)), $._initializer),
  assignment_expression: (_, previous) => replace(previous, optional("using"), blank()),
  _for_header: ($, previous) =>
    allow(
      previous,
      field("left", choice($._lhs_expression, $.parenthesized_expression)),
      seq(field("kind", choice("using", seq("await", "using"))), field("left", $.identifier)),
    ),
  _reserved_identifier: (_, previous) => choice(previous, "using", "abstract", "accessor", "global"),

  // sql<Row>`select 1`
  call_expression: ($, previous) =>
    choice(
      previous,
      prec.dynamic(
        1,
        prec(
          "call",
          seq(
            field("function", $.expression),
            field("type_arguments", $.type_arguments),
            field("arguments", $.template_string),
          ),
        ),
      ),
    ),
};

const memberRules = {
  // Members on lines of their own need no separator, even if the next one starts with `<`, `*` or `in`.
  object_type: ($, previous) => allow(previous, choice(",", $._semicolon), $._member_break),
  class_body: ($, previous) => allow(previous, choice($._semicolon, ","), $._member_break),

  // static accessor a = 1; abstract override readonly b: B
  public_field_definition: ($, previous) =>
    replace(
      previous,
      optional("accessor"),
      choice(
        seq(optional(choice("static", "abstract")), optional($.override_modifier), "accessor"),
        seq("abstract", $.override_modifier, optional("readonly")),
        seq(choice("static", "readonly", seq("static", "readonly")), "declare"),
        seq("static", "declare", "readonly"),
      ),
    ),

  // static [key: string]: T
  index_signature: (_, previous) => seq(optional("static"), previous),
};

export const extendTypeScript = (name) =>
  grammar(upstream(name), {
    name,
    externals: ($, previous) => [...previous, $._member_break],
    // Only what follows tells `load<typeof import("./m")>()` from a comparison, so both readings must be kept.
    precedences: ($, previous) => [
      [$._type_query_member_expression_in_type_annotation, $.generic_type, $.primary_type],
      ...without(
        previous,
        [$.call_expression, $._type_query_call_expression],
        [$.call_expression, $._type_query_call_expression_in_type_annotation],
      ),
    ],
    conflicts: ($, previous) => [
      ...previous,
      [$.optional_tuple_parameter, $.predefined_type],
      [$.call_expression, $._type_query_call_expression],
      [$.call_expression, $._type_query_call_expression_in_type_annotation],
    ],
    rules: { ...ecmascriptRules, ...moduleRules, ...typeRules, ...statementRules, ...memberRules },
  });
