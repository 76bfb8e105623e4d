; Calls with parentheses or braces, and `new`.
[(call_expression function: [(identifier) @name (field_expression field: (_) @name) (generic_function function: (_) @name)])
 (instance_expression . [(type_identifier) (stable_type_identifier) (generic_type)] @name)] @call
