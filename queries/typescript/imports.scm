; Imports, re-exports, require() and import()
; inherits: ecmascript
(import_statement (import_require_clause source: (string (string_fragment) @name))) @import
