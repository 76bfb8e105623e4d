; Comments
; inherits: ecmascript
