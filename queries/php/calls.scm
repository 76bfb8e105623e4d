; Calls of functions and methods, and `new`.
[(function_call_expression function: (_) @name)
 (member_call_expression name: (_) @name)
 (nullsafe_member_call_expression name: (_) @name)
 (scoped_call_expression name: (_) @name)
 (object_creation_expression . [(name) (qualified_name) (relative_name) (variable_name)] @name)] @call
