(comment) @comment
[(string_content) (nowdoc_string) (text)] @string
[(namespace_name) (goto_statement) (named_label_statement)] @unrelated
[(function_call_expression
   function: [(name) @callee (qualified_name (name) @callee)] arguments: (arguments (argument name: (_) @keyword)))
 (object_creation_expression [(name) @callee (qualified_name (name) @callee)] (arguments (argument name: (_) @keyword)))
 (member_call_expression name: (_) @callee arguments: (arguments (argument name: (_) @keyword)))
 (nullsafe_member_call_expression name: (_) @callee arguments: (arguments (argument name: (_) @keyword)))
 (scoped_call_expression name: (_) @callee arguments: (arguments (argument name: (_) @keyword)))]
