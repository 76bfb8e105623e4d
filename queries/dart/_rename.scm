[(comment) (documentation_comment)] @comment
(uri) @unrelated
[(labeled_statement . (identifier) @unrelated) (break_statement (identifier) @unrelated) (continue_statement (identifier) @unrelated)]
(string_literal) @string
