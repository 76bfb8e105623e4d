; Line comments, block comments and PHPDoc.
(comment) @comment
