(comment) @comment
[(string_content) (heredoc_content) (simple_symbol) (bare_symbol) (hash_key_symbol)] @string
(pair !value) @shorthand
(call method: (_) @callee arguments: (argument_list (pair key: (hash_key_symbol) @keyword)))
(call !receiver method: (_) @_macro arguments: (argument_list (simple_symbol) @name)
  (#any-of? @_macro "private" "protected" "public" "module_function" "private_constant" "autoload"))
(call !receiver method: (_) @_macro arguments: (argument_list (string) @unrelated) (#any-of? @_macro "require" "require_relative"))
