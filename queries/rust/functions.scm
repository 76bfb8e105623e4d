; Functions and methods, with or without a body.
[(function_item name: (_) @name) (function_signature_item name: (_) @name)] @function
