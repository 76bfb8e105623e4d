; Functions, methods and initialisers.
[(function_declaration "func" . _ @name)
 (protocol_function_declaration "func" . _ @name)
 (init_declaration "init" @name)] @function
