(variable_declarator name: (_) @name) @variable
