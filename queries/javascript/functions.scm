; Functions and methods, and function values that are given a name
; inherits: ecmascript
(field_definition property: (_) @name value: [(arrow_function) (function_expression)]) @method
