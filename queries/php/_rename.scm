(comment) @comment
[(string_content) (nowdoc_string) (text)] @string
[(namespace_name) (goto_statement) (named_label_statement)] @unrelated
