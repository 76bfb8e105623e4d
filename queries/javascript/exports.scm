; Export statements and CommonJS exports
; inherits: ecmascript
