; Functions and procedures that are created.
(create_function name: (_ name: (_) @name)) @function
(create_procedure name: (_ name: (_) @name)) @function
