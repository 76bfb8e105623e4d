(call_expression function: (_) @name) @call
(new_expression constructor: (_) @name) @call
