; Comments.
[(comment) (hash_comment)] @comment
