; Calls of functions, methods and constructors.
[(method_invocation function: [(identifier) @name (_ (identifier) @name .)])
 (new_expression (named_type) @name)
 (const_object_expression (named_type) @name)
 (constructor_invocation . (type_identifier) @name)] @call
