; Line comments, block comments and documentation comments.
(comment) @comment
