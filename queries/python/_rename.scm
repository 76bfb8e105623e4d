(comment) @comment
(string_content) @string
(expression_statement (string) @comment)
(import_from_statement module_name: (_) @unrelated)
(import_statement name: (dotted_name) @unrelated)
(aliased_import name: (dotted_name (_) (_)) @unrelated)
(call
  function: [(identifier) @callee (attribute attribute: (_) @callee)]
  arguments: (argument_list (keyword_argument name: (_) @keyword)))
(class_pattern (dotted_name (_) @callee .) (case_pattern (keyword_pattern . (identifier) @keyword)))
[(global_statement (identifier) @name) (nonlocal_statement (identifier) @name)]
