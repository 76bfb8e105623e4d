(import_statement source: (string (string_fragment) @name)) @import
(export_statement source: (string (string_fragment) @name)) @import
(call_expression
  function: [(identifier) (import)] @_callee
  arguments: (arguments . (string (string_fragment) @name))
  (#any-of? @_callee "require" "import")) @import
