; Method calls, `new`, `this(...)` and `super(...)`.
[(method_invocation name: (identifier) @name)
 (object_creation_expression type: (_) @name)
 (explicit_constructor_invocation constructor: (_) @name)] @call
