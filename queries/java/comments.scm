; Line comments, block comments and Javadoc.
[(line_comment) (block_comment)] @comment
