[(comment) (js_comment)] @comment

([(use_statement . (string_value) @source) (forward_statement . (string_value) @source) (import_statement (string_value) @source)] @import
 (#set! form "sass"))
(import_statement (call_expression (arguments . [(string_value) (plain_value)] @source .)) (#set! form "css")) @import

(mixin_statement name: (_) @name (block) @body (#set! form "kind:mixin")) @definition.function
(function_statement name: (_) @name (block) @body) @definition.function
(stylesheet (declaration name: (_) @name (#not-match? @name "\\.")) @definition.variable)
