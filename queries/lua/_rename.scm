(comment) @comment
(string_content) @string
(function_call name: (_) @_function arguments: (_ (string) @unrelated) (#eq? @_function "require"))
