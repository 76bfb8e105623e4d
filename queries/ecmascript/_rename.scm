; What a rename must know of a word beyond the facts. docs/rename.md explains the captures.
(comment) @comment
[(string_fragment) (regex_pattern)] @string
[(shorthand_property_identifier) (shorthand_property_identifier_pattern)] @shorthand
(statement_identifier) @unrelated
(import_statement source: (_) @unrelated)
(export_statement source: (_) @unrelated)
(call_expression function: (_) @_callee arguments: (arguments . (string) @unrelated) (#any-of? @_callee "require" "import"))
