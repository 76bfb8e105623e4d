; Functions and methods
(function_definition name: (identifier) @name) @function
