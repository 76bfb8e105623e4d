; Calls, infix ones too.
[(call_expression . [(identifier) @name (navigation_expression (identifier) @name .)])
 (infix_expression . (_) . (identifier) @name)] @call
