; Line and block comments.
(comment) @comment
