; inherits: typed-ecmascript
; inherits: jsx
