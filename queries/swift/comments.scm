; Line comments, block comments and docs.
[(comment) (multiline_comment)] @comment
