; Line comments, block comments and KDoc.
[(line_comment) (block_comment)] @comment
