; Comments
(comment) @comment
