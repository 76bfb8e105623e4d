; Imports, re-exports, require() and import()
; inherits: ecmascript
