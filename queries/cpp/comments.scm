; Line and block comments.
; inherits: c
