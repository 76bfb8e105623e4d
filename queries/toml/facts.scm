(comment) @comment
([(table . (_) @name) (table_array_element . (_) @name)] @definition.namespace (#set! form "kind:table"))
(pair . (_) @name (#set! form "kind:key")) @definition.namespace
(array (inline_table) @definition.object (#set! form "item"))
