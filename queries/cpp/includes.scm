; #include directives.
; inherits: c
