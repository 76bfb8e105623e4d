(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: (_) @name) @method
(variable_declarator name: (_) @name value: [(arrow_function) (function_expression) (generator_function)]) @function
(assignment_expression left: (_) @name right: [(arrow_function) (function_expression) (generator_function)]) @function
(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)]) @method
(export_statement "default" @name value: [(arrow_function) (function_expression) (generator_function)] @function)
