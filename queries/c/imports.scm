; #include directives; the same as includes.
; includes: includes
