; inherits: page-scripts

(text) @comment
