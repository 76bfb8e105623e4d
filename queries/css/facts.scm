(import_statement
  .
  [(string_value) @source (call_expression (arguments [(string_value) (plain_value)] @source))]
  (#set! form "css")) @import
