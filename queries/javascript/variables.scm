; Variables and constants
; inherits: ecmascript
