[(line_comment) (block_comment)] @comment
(string_content) @string
(package_header) @unrelated
