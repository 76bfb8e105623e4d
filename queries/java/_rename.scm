[(line_comment) (block_comment)] @comment
[(string_fragment) (multiline_string_fragment)] @string
(package_declaration) @unrelated
[(labeled_statement . (identifier) @unrelated) (break_statement (identifier) @unrelated) (continue_statement (identifier) @unrelated)]
