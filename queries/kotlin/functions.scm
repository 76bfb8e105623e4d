; Functions, methods and extensions.
(function_declaration name: (identifier) @name) @function
