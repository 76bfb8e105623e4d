; Methods and local functions.
; includes: methods
(local_function_statement name: (identifier) @name) @function
