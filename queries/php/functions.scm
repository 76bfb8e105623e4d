; Functions and methods.
; includes: methods
(function_definition name: (name) @name) @function
