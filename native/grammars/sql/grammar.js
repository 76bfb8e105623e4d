// SQL of any dialect, as far as an outline needs: what a statement creates, and where it ends. The rest is a list of tokens.
const words = (text) => text.split(" ").map((word) => alias(new RegExp(word, "i"), word));
const keyword = (text) => seq(...words(text));
const anyOf = (text) => choice(...words(text));

const MODIFIERS =
  "or replace alter temp temporary global local unlogged foreign external virtual transient materialized recursive " +
  "secure force editionable unique clustered nonclustered columnstore fulltext spatial bitmap constraint event " +
  "sql security invoker";

const create = ($, kinds) => seq($._create, anyOf(kinds), optional(keyword("if not exists")));
const named = ($) => field("name", $.object_name);
const rest = ($) => seq(repeat($._item), $._end);

export default grammar({
  name: "sql",
  word: ($) => $.identifier,
  externals: ($) => [$._end, $.delimiter_statement, $.string, $._backquoted, $.hash_comment, $._error_recovery],
  extras: ($) => [/[\s\u00a0]/, $.comment, $.hash_comment, $.client_command],
  rules: {
    program: ($) =>
      repeat(
        choice(
          $.create_table,
          $.create_view,
          $.create_index,
          $.create_function,
          $.create_procedure,
          $.create_trigger,
          $.create_type,
          $.create_sequence,
          $.create_schema,
          $.statement,
          $.delimiter_statement,
          $.copy_statement,
          ";",
        ),
      ),
    statement: ($) => choice(seq($._item, rest($)), seq($._create, $.identifier, rest($))),
    // The rows run up to a line with `\.`.
    copy_statement: () => /copy\s[^;]*\sstdin[^;]*;.*(\n([^\\\n].*|\\[^.\n].*)?)*\n\\\./i,

    _create: ($) => seq(keyword("create"), repeat(choice(anyOf(MODIFIERS), $._setting))),
    _setting: ($) => seq(anyOf("definer algorithm"), optional(seq("=", alias(/[^\s=]+/, $.setting)))),
    create_table: ($) =>
      seq(create($, "table"), named($), choice($._end, seq(choice($.column_list, $._token), rest($)))),
    create_view: ($) => seq(create($, "view"), named($), rest($)),
    create_index: ($) =>
      seq(
        $._create,
        keyword("index"),
        optional(keyword("concurrently")),
        optional(keyword("if not exists")),
        choice(named($), keyword("on")),
        rest($),
      ),
    create_type: ($) => seq(create($, "type domain"), named($), rest($)),
    create_sequence: ($) => seq(create($, "sequence"), named($), rest($)),
    create_schema: ($) => seq(create($, "schema"), optional(keyword("authorization")), named($), rest($)),
    create_function: ($) => seq(create($, "function aggregate"), named($), $._routine),
    create_procedure: ($) => seq(create($, "procedure proc"), named($), $._routine),
    create_trigger: ($) => seq(create($, "trigger"), named($), $._routine),

    // A semicolon in a block does not end the routine.
    _routine: ($) => seq(repeat($._routine_item), $._end),
    _routine_item: ($) => choice($._item, $.block, alias(/begin[ \t]+(tran|distributed|work)\w*/i, $.identifier)),
    block: ($) =>
      seq(
        anyOf("begin case"),
        repeat(choice($._routine_item, alias(/end[ \t]+(if|loop|while|repeat|for)/i, $.identifier))),
        choice(keyword("end"), alias(/end[ \t]+case/i, "end")),
      ),

    column_list: ($) => seq("(", optional($._element), repeat(seq(",", optional($._element))), ")"),
    _element: ($) => choice($.column, $.constraint),
    column: ($) => seq(choice($._name, field("name", $.string)), repeat($._item)),
    constraint: ($) =>
      seq(anyOf("constraint primary foreign unique check like exclude fulltext spatial"), repeat($._item)),

    object_name: ($) => seq(optional(seq(field("scope", $.object_name), ".")), $._name),
    _name: ($) =>
      choice(
        field("name", choice($.identifier, $.quoted_identifier)),
        seq("[", field("name", alias(token.immediate(/[^\]\n]+/), $.identifier)), "]"),
      ),

    _item: ($) => choice($._token, $.parenthesized),
    parenthesized: ($) => seq("(", repeat($._item), ")"),
    _token: ($) => choice($.identifier, $.quoted_identifier, $.string, $.number, $._sign),
    // A client or template may write part of a name, as in `:schema`, `@extschema@` or `${prefix}users`.
    identifier: () => /([:@#]*[\p{L}_]|\$\{\w+\})([\p{L}\p{N}_@]|\$\w|\$\{\w+\})*/,
    quoted_identifier: ($) => choice(/"([^"]|"")*"/, $._backquoted),
    number: () => /\d+(\.\d+)?/,
    _sign: () => /[^\s\u00a0()'"`\p{L}\d_]/,
    comment: () => token(choice(/--.*/, /\/\*[^*]*\*+([^/*][^*]*\*+)*\//)),
    client_command: () => /\\[a-z!].*/,
  },
});
