; #include directives; the same as includes.
; inherits: c
