[(line_comment) (block_comment)] @comment
(string_content) @string
(token_tree [(string_literal (string_content) @format) (raw_string_literal (string_content) @format)])
[(shorthand_field_initializer) (field_pattern !pattern)] @shorthand
[(lifetime) (label)] @unrelated
