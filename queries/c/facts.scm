; A tag that is defined inside a struct belongs to the file.
(field_declaration
  type: [(struct_specifier name: (_) @name body: (_) @body) (union_specifier name: (_) @name body: (_) @body)] @definition.struct
  (#set! scope "file"))
(field_declaration type: (enum_specifier name: (_) @name body: (_) @body) @definition.enum (#set! scope "file"))
(field_declaration type: (enum_specifier !name body: (enumerator_list (enumerator name: (_) @name) @definition.constant)) (#set! scope "file"))

(variadic_parameter) @definition.parameter @is.variadic

; inherits: c-family
