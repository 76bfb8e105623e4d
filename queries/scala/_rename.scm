[(comment) (block_comment)] @comment
(string) @string
(package_identifier) @unrelated
