// Protocol Buffers: proto2, proto3 and editions.
const commaSeparated = (rule) => seq(rule, repeat(seq(",", rule)));
const braced = (...items) => seq("{", repeat(choice(...items, ";")), "}");
const named = ($) => field("name", $.identifier);
const numbered = ($) => seq(named($), "=", field("number", $.number), optional($.field_options));
const visibility = optional(choice("export", "local"));
const label = optional(choice("optional", "required", "repeated"));
// prettier-ignore
const SCALARS = [
  "double", "float", "int32", "int64", "uint32", "uint64", "sint32", "sint64", "fixed32", "fixed64", "sfixed32",
  "sfixed64", "bool", "string", "bytes",
];

export default grammar({
  name: "proto",
  word: ($) => $.identifier,
  extras: ($) => [/\s/, $.comment],
  rules: {
    source_file: ($) =>
      repeat(choice($.syntax, $.package, $.import, $.option, $.message, $.enum, $.service, $.extend, ";")),
    syntax: ($) => seq(choice("syntax", "edition"), "=", $.string, ";"),
    package: ($) => seq("package", field("name", $.package_name), ";"),
    package_name: ($) => seq($.identifier, repeat(seq(".", $.identifier))),
    import: ($) => seq("import", optional(choice("public", "weak", "option")), field("path", $.string), ";"),

    option: ($) => seq("option", $._setting, ";"),
    field_options: ($) => seq("[", commaSeparated($._setting), "]"),
    _setting: ($) => seq($.option_name, "=", $._constant),
    option_name: ($) => repeat1(choice($.identifier, ".", "(", ")")),
    _constant: ($) => choice(seq(optional("-"), $.identifier), $.number, repeat1($.string), $.message_value),
    // The text format, of which only the brackets matter here.
    message_value: ($) => braced($.identifier, $.number, $.string, $.message_value, ...":,./<>[]-"),

    message: ($) => seq(visibility, "message", named($), field("body", $.message_body)),
    message_body: ($) =>
      braced($.field, $.group, $.oneof, $.message, $.enum, $.extend, $.option, $.reserved, $.extensions),
    field: ($) => seq(label, field("type", choice($._type, $.map_type)), numbered($), ";"),
    group: ($) => seq(label, "group", numbered($), field("body", $.message_body)),
    oneof: ($) => seq("oneof", named($), braced($.field, $.group, $.option)),
    extend: ($) => seq("extend", field("type", $._type), braced($.field, $.group)),
    reserved: ($) => seq("reserved", commaSeparated(choice($.range, $.string, $.identifier)), ";"),
    extensions: ($) => seq("extensions", commaSeparated($.range), optional($.field_options), ";"),
    range: ($) => seq($.number, optional(seq("to", choice($.number, "max")))),

    enum: ($) => seq(visibility, "enum", named($), field("body", $.enum_body)),
    enum_body: ($) => braced($.enum_value, $.option, $.reserved),
    enum_value: ($) => seq(numbered($), ";"),

    service: ($) => seq("service", named($), field("body", $.service_body)),
    service_body: ($) => braced($.rpc, $.option),
    rpc: ($) => seq("rpc", named($), $.rpc_type, "returns", $.rpc_type, choice(";", field("body", $.rpc_body))),
    rpc_type: ($) => seq("(", optional("stream"), field("type", $._type), ")"),
    rpc_body: ($) => braced($.option),

    _type: ($) => choice($.scalar_type, $._type_path),
    _type_path: ($) => choice(alias($.identifier, $.type_name), $.qualified_type),
    qualified_type: ($) => seq(optional(field("scope", $._type_path)), ".", named($)),
    scalar_type: () => choice(...SCALARS),
    map_type: ($) => seq("map", "<", field("key", $._type), ",", field("value", $._type), ">"),

    identifier: () => /[A-Za-z_]\w*/,
    number: () => /[-+]?(0[xX][0-9a-fA-F]+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?f?)/,
    string: () => /"([^"\\\n]|\\.)*"|'([^'\\\n]|\\.)*'/,
    comment: () => token(choice(/\/\/.*/, /\/\*[^*]*\*+([^/*][^*]*\*+)*\//)),
  },
});
