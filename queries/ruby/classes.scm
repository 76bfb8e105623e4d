; Class and module definitions
; includes: classes_and_modules
