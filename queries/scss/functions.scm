; Functions, by name.
(function_statement name: (_) @name) @function
