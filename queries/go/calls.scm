; Calls, and the conversions that are written like them
(call_expression function: (_) @name) @call
(type_conversion_expression type: (generic_type) @name) @call
