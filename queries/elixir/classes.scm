; Modules, protocols and their implementations
; includes: modules
