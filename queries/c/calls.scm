; Calls of functions and of function-like macros.
(call_expression function: (_) @name) @call
