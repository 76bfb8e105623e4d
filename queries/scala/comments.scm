; Line comments, block comments and Scaladoc.
[(comment) (block_comment)] @comment
