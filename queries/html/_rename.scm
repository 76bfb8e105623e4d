; inherits: page-scripts

; Text with braces may be a template engine's code.
((text) @comment (#not-match? @comment "[{}]"))
