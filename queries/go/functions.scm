; Functions, without methods and function literals
(function_declaration name: (identifier) @name) @function
