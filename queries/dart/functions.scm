; Functions, methods, accessors and constructors.
[(function_declaration (_ name: (identifier) @name))
 (lambda_expression (function_signature name: (identifier) @name))
 (method_declaration (method_signature
   [(function_signature name: (identifier) @name) (getter_signature name: (identifier) @name)
    (setter_signature name: (identifier) @name) (constructor_signature (identifier) @name . (formal_parameter_list))
    (factory_constructor_signature (identifier) @name . (formal_parameter_list))]))
 (declaration
   [(function_signature name: (identifier) @name) (getter_signature name: (identifier) @name)
    (setter_signature name: (identifier) @name) (constructor_signature (identifier) @name . (formal_parameter_list))
    (constant_constructor_signature (identifier) @name . (formal_parameter_list))
    (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))])] @function
