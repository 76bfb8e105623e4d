(comment) @comment
[(quoted_content) (atom)] @string
