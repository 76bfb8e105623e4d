[(comment) (hash_comment)] @comment

; `strip` has the quotes taken off.
((object_name scope: (object_name name: (_) @name)) @expression.name (#set! strip " "))

((create_table name: (_ name: (_) @name) @owner (column_list)? @body) @definition.struct
 (#set! form "kind:table"))
((create_view name: (_ name: (_) @name) @owner) @definition.struct
 (#set! form "kind:view"))
((create_type name: (_ name: (_) @name) @owner) @definition.struct
 (#set! form "kind:type"))
((create_index name: (_ name: (_) @name) @owner) @definition.namespace
 (#set! form "kind:index"))
((create_trigger name: (_ name: (_) @name) @owner) @definition.namespace
 (#set! form "kind:trigger"))
((create_sequence name: (_ name: (_) @name) @owner) @definition.namespace
 (#set! form "kind:sequence"))
((create_schema name: (_ name: (_) @name)) @definition.namespace
 (#set! form "kind:schema"))
((create_function name: (_ name: (_) @name) @owner [(string) (block)]? @body) @definition.function
 (#set! form "kind:function"))
((create_procedure name: (_ name: (_) @name) @owner [(string) (block)]? @body) @definition.function
 (#set! form "kind:procedure"))

; `KEY by_name (name)` is an index in MySQL, but `key varchar(9)` a column elsewhere.
((column name: (_) @name) @definition.field @_text
 (#not-match? @_text "(?i)^(key|index)\\b\\s*(\\S+\\s*)?(using\\s+\\w+\\s*)?\\(\\s*[^\\d\\s]")
 (#set! form "kind:column"))
