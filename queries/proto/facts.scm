(comment) @comment

(package name: (_) @name) @definition.package
(import "public" path: (_) @source (#set! form "public")) @import
(import path: (_) @source) @import

([(message name: (_) @name body: (_) @body) (group name: (_) @name body: (_) @body)] @definition.struct
 (#set! form "kind:message"))
(enum name: (_) @name body: (_) @body) @definition.enum
(enum_value name: (_) @name) @definition.constant
(service name: (_) @name body: (_) @body (#set! form "kind:service")) @definition.interface
(rpc name: (_) @name body: (_)? @body (#set! form "kind:rpc")) @definition.method
(field name: (_) @name) @definition.field

(package_name) @expression.name
(type_name) @expression.name @is.type
(qualified_type scope: (_) @type name: (_) @name) @expression.member @is.type
; `.a.B` starts at the root, which the flag tells the rules.
(qualified_type name: (_) @name) @expression.name @is.type @is.static
