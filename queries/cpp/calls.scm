; Calls and new expressions.
; inherits: c
(new_expression type: (_) @name) @call
