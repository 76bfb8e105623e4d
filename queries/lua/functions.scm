; Function statements, and functions that are assigned to a name
(function_declaration name: (_) @name) @function
(assignment_statement (variable_list . (_) @name) (expression_list . (function_definition))) @function
(field name: (_) @name value: (function_definition)) @function
