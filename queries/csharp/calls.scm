; Calls, `new`, `this(...)` and `base(...)`.
[(invocation_expression
   function: [(identifier) @name (generic_name) @name (member_access_expression name: (_) @name)
              (conditional_access_expression (member_binding_expression name: (_) @name))])
 (object_creation_expression type: (_) @name)
 (implicit_object_creation_expression "new" @name)
 (constructor_initializer ["this" "base"] @name)] @call
