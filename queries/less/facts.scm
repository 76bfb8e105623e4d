[(comment) (js_comment)] @comment

(import_statement
  [(string_value) @source (call_expression (arguments . [(string_value) (plain_value)] @source .))]
  (#set! form "less")) @import

(mixin_statement name: (_) @name (block) @body (#set! form "kind:mixin")) @definition.function
(stylesheet (declaration name: (_) @name) @definition.variable)
