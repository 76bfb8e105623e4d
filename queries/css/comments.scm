; Comments.
[(comment) (js_comment)] @comment
