; Functions, methods and extensions.
[(function_definition name: (_) @name) (function_declaration name: (_) @name)] @function
