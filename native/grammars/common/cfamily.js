// What C and C++ share: source as it is written, before any preprocessor has run.
//
// Whether a word is a macro shows only in the words after it. The scanner (cfamily_scanner.h) reads ahead and
// decides, so that these rules add no ambiguity for the parser to explore.
import { allow, allowAfter, replace } from "./extend.js";

/** In the order of `enum Token` in cfamily_tokens.h. */
export const cFamilyExternals = ($) => [
  $.macro_annotation,
  $.preproc_line,
  $.macro_argument,
  $._leading_macro,
  $._standalone_macro,
  $._type_macro,
  $._statement_macro,
  $._loop_macro,
  $._opaque_arguments,
  // Places. The scanner never produces these: their being expected tells it where the parser is.
  $._before_name,
  $._before_pointer,
  $._before_tag,
  $._after_declarator,
  $._before_attribute,
  $._in_function,
  $._in_members,
  $._in_enum,
  $._in_directive,
  $._in_error_recovery,
];

export const cFamilyExtras = ($, previous) => [...previous, $.macro_annotation, $.preproc_line];

const macroCall = ($, name) => seq(field("function", alias(name, $.identifier)), field("arguments", $.argument_list));
const orStandaloneMacro = ($, previous) => choice(previous, $.macro_invocation);

const macroRules = {
  // API_EXPORT int f(void);
  _declaration_modifiers: ($, previous) => choice(previous, alias($._leading_annotation, $.macro_annotation)),
  _leading_annotation: ($) => seq($._leading_macro, optional($._opaque_arguments)),
  _type_definition_type: ($, previous) =>
    seq(repeat(alias($._leading_annotation, $.macro_annotation)), previous, optional($._before_name)),

  // Q_OBJECT, or DECLARE_FLAG(verbose) with no semicolon
  macro_invocation: ($) => seq(field("name", alias($._standalone_macro, $.identifier)), optional($._opaque_arguments)),
  _top_level_item: orStandaloneMacro,
  _block_item: orStandaloneMacro,
  _field_declaration_list_item: ($, previous) => choice(previous, $.macro_invocation, $._in_members),

  // LIST_HEAD(queue, job) waiting;
  type_specifier: ($, previous) => choice(previous, alias($._opaque_type, $.macro_type_specifier)),
  _opaque_type: ($) => seq(field("name", alias($._type_macro, $.identifier)), $._opaque_arguments),

  // In a function, arguments may hold calls, so they are parsed.
  _non_case_statement: ($, previous) =>
    choice(previous, alias($._unterminated_call, $.expression_statement), $.macro_statement),
  _unterminated_call: ($) => alias($._statement_macro_call, $.call_expression),
  _statement_macro_call: ($) => macroCall($, $._statement_macro),

  // list_for_each(item, list) { }
  macro_statement: ($) => seq(alias($._loop_macro_call, $.call_expression), field("body", $.statement)),
  _loop_macro_call: ($) => macroCall($, $._loop_macro),

  // container_of(link, struct job, queue). A reading as a parameter list always wins.
  argument_list: ($, previous) => allow(previous, $.compound_statement, prec.dynamic(-20, $.macro_argument)),
};

const beforePointeeName = ($, previous) =>
  replace(previous, repeat($.type_qualifier), seq(repeat($.type_qualifier), optional($._before_name)));
const insideParentheses = ($, previous) => allow(previous, $.ms_call_modifier, $._before_pointer);
const afterDeclarator = ($, previous) => allow(previous, $.attribute_declaration, $._after_declarator);

/** Where an annotation may stand inside a declaration. It is an extra, like a comment, so it changes no shape. */
const placeRules = {
  _declaration_specifiers: ($, previous) => prec.right(seq(previous.content, optional($._before_name))),
  pointer_declarator: beforePointeeName,
  pointer_field_declarator: beforePointeeName,
  pointer_type_declarator: beforePointeeName,
  parenthesized_declarator: insideParentheses,
  parenthesized_field_declarator: insideParentheses,
  parenthesized_type_declarator: insideParentheses,
  attributed_declarator: afterDeclarator,
  attributed_field_declarator: afterDeclarator,
  attributed_type_declarator: afterDeclarator,
  enumerator: ($, previous) => allowAfter(previous, field("name", $.identifier), $._after_declarator),
  struct_specifier: ($, previous) => allowAfter(previous, "struct", $._before_tag),
  union_specifier: ($, previous) => allowAfter(previous, "union", $._before_tag),
  attribute_specifier: ($, previous) => choice(previous, $._before_attribute),
  compound_statement: ($, previous) => allow(previous, $._block_item, $._in_function),
  enumerator_list: ($, previous) => allow(previous, seq($.enumerator, ","), $._in_enum),
};

const lineEnd = token.immediate(/\r?\n/);
const endsDirective = ($, previous) => allow(previous, lineEnd, $._in_directive);
const endsCondition = ($, previous) => allow(previous, "\n", $._in_directive);
const LISTS = ["", "_in_field_declaration_list", "_in_enumerator_list", "_in_enumerator_list_no_comma"];

const directiveRules = {
  preproc_include: endsDirective,
  preproc_def: endsDirective,
  preproc_function_def: endsDirective,
  preproc_call: endsDirective,
  ...Object.fromEntries(
    LISTS.flatMap((list) => ["if", "elif"].map((word) => [`preproc_${word}${list}`, endsCondition])),
  ),

  // #if __has_include(<version>) || __has_cpp_attribute(clang::annotate)
  preproc_argument_list: ($, previous) =>
    allow(
      previous,
      $._preproc_expression,
      $.system_lib_string,
      $.string_literal,
      seq($.identifier, "::", $.identifier),
    ),

  // #if defined A ? B : C
  _preproc_expression: ($, previous) => choice(previous, alias($._preproc_conditional, $.conditional_expression)),
  _preproc_conditional: ($) =>
    prec.right(
      -1,
      seq(
        field("condition", $._preproc_expression),
        "?",
        field("consequence", $._preproc_expression),
        ":",
        field("alternative", $._preproc_expression),
      ),
    ),

  // #define LOG(format, args...)
  preproc_params: ($, previous) => allow(previous, $.identifier, seq($.identifier, "...")),

  // A macro's body goes on after a comment, and no comment starts inside a string.
  preproc_arg: () => {
    const continuation = /\\\r?\n/;
    const quoted = seq('"', repeat(choice(/[^"\\\n]/, /\\./, continuation)));
    const literal = choice(seq(quoted, '"'), /'\\?"'/);
    const text = repeat(choice(/[^/"\n]/, /\/[^*]/, literal, continuation));
    const comments = repeat1(seq("/*", /[^*]*\*+([^/*][^*]*\*+)*/, "/", /[ \t]*/));
    const start = choice(/[^\s"]/, literal);
    const resume = choice(/[^\s/"]/, literal, continuation);
    return token(prec(-1, choice(seq(start, text, repeat(seq(comments, resume, text)), optional(quoted)), quoted)));
  },
};

export const cFamilyRules = { ...macroRules, ...placeRules, ...directiveRules };
