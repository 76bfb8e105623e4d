; Calls and `new`
; inherits: ecmascript
