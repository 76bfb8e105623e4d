; #define directives.
; inherits: c
