; Export statements and CommonJS exports
; inherits: ecmascript
(export_statement "=" @name) @export
