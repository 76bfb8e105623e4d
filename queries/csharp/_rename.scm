(comment) @comment
[(string_literal_content) (string_content) (verbatim_string_literal) (raw_string_content)] @string
[(namespace_declaration name: (_) @unrelated) (file_scoped_namespace_declaration name: (_) @unrelated)]
[(labeled_statement . (identifier) @unrelated) (preproc_if condition: (_) @unrelated) (preproc_arg) @unrelated]
