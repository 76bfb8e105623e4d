(comment) @comment
(pair key: (_) @name (#set! form "kind:key")) @definition.namespace
(array (object) @definition.object (#set! form "item"))
