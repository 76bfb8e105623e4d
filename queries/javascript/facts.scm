; inherits: ecmascript
; inherits: jsx

[(function_declaration name: (_) @name body: (_) @body)
 (generator_function_declaration name: (_) @name body: (_) @body)] @definition.function
(arrow_function body: (_) @body) @definition.function @is.closure

; A function expression takes the name of what it is assigned to, and otherwise keeps its own.
(assignment_expression
  left: (_) @_left
  right: (function_expression name: (_) @name body: (_) @body) @definition.function @is.hidden
  (#eq? @_left "module.exports"))
[(assignment_expression left: (member_expression) right: (function_expression body: (_) @body) @definition.function)
 (variable_declarator value: (function_expression body: (_) @body) @definition.function)
 (pair value: (function_expression body: (_) @body) @definition.function)]
(function_expression name: (_) @name body: (_) @body) @definition.function @is.hidden
[(function_expression body: (_) @body) (generator_function body: (_) @body)] @definition.function

(class_declaration name: (_) @name body: (_) @body) @definition.class
(variable_declarator value: (class body: (_) @body) @definition.class)
(class name: (_) @name body: (_) @body) @definition.class @is.hidden
(class body: (_) @body) @definition.class
(class_heritage (_) @supertype.extends @value)

(class_body (method_definition name: (_) @name body: (_) @body (#eq? @name "constructor")) @definition.constructor)
(method_definition ["get" "set" "static get"] name: (_) @name body: (_) @body) @definition.property
(method_definition name: (_) @name body: (_) @body) @definition.method
(field_definition property: (_) @name value: (_)? @value) @definition.field
[(field_definition "static") (method_definition "static get")] @is.static

(formal_parameters (_) @name @definition.parameter)
(variable_declaration (variable_declarator name: (_) @name value: (_)? @value) @definition.variable @is.hoisted (#set! scope "function"))
(variable_declarator name: (_) @name value: (_)? @value) @definition.variable @is.hoisted

(call_expression function: (_) @callee arguments: (arguments (_)* @argument)) @expression.call
(call_expression function: (_) @callee arguments: (_) @argument) @expression.call
(new_expression constructor: (_) @callee arguments: (arguments (_)* @argument)?) @expression.new
