; What the facts drop once a type is declared: the value that is cast or returned. @given is where its expression starts.
([(as_expression . [(this) (identifier) (object)] @given (_) @type .)
  (satisfies_expression . [(this) (identifier) (object)] @given (_) @type .)])
(as_expression
  . [(member_expression property: (_) @given)
     (new_expression constructor: (identifier) @given)
     (call_expression function: [(identifier) @given (member_expression property: (_) @given)])]
  (_) @type .)
(return_statement
  [(this) @given
   (identifier) @given
   (member_expression property: (_) @given)
   (new_expression constructor: (identifier) @given)
   (call_expression function: [(identifier) @given (member_expression property: (_) @given)])])
(arrow_function body: [(identifier) @given (new_expression constructor: (identifier) @given)])
