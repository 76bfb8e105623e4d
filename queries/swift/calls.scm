; Calls of functions, methods and initialisers, and macros.
[(call_expression . [(simple_identifier) @name (prefix_expression target: (_) @name)
                     (navigation_expression (navigation_suffix (simple_identifier) @name))]
   (call_suffix . [(value_arguments "(") (lambda_literal)]))
 (constructor_expression constructed_type: (_) @name)
 (macro_invocation (simple_identifier) @name)] @call
