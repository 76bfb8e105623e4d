; Comments and docs.
[(comment) (documentation_comment)] @comment
