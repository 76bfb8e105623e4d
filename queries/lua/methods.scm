; Functions that are defined with a colon
(function_declaration name: (method_index_expression) @name) @method
