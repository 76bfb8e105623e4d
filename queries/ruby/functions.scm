; Instance and singleton methods
; includes: methods
