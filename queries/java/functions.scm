; The same as methods.
; includes: methods
