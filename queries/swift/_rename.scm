[(comment) (multiline_comment)] @comment
[(line_str_text) (multi_line_str_text) (raw_str_part) (raw_str_end_part)] @string
[(statement_label) (directive)] @unrelated
(parameter external_name: (_) @unrelated)
