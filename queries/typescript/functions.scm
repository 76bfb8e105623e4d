; Functions and methods, and function values that are given a name
; inherits: ecmascript
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @method
(function_signature name: (_) @name) @function
(abstract_method_signature name: (_) @name) @method
