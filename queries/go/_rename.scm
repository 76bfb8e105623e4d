(comment) @comment
[(interpreted_string_literal_content) (raw_string_literal_content)] @string
(label_name) @unrelated
(import_spec path: (_) @unrelated)
