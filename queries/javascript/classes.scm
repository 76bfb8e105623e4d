; Classes
; inherits: ecmascript
