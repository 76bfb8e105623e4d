; What the TypeScript and TSX grammars share.

; inherits: ecmascript

; Functions

[(function_declaration name: (_) @name return_type: (_)? @returns body: (_) @body)
 (generator_function_declaration name: (_) @name return_type: (_)? @returns body: (_) @body)] @definition.function
(function_signature name: (_)? @name return_type: (_)? @returns) @definition.function @is.declaration
(arrow_function return_type: (_)? @returns body: (_) @body) @definition.function @is.closure

; A function expression takes the name of what it is assigned to, and otherwise keeps its own.
[(assignment_expression
   left: (member_expression)
   right: (function_expression return_type: (_)? @returns body: (_) @body) @definition.function)
 (variable_declarator value: (function_expression return_type: (_)? @returns body: (_) @body) @definition.function)
 (pair value: (function_expression return_type: (_)? @returns body: (_) @body) @definition.function)]
(function_expression name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.function @is.hidden
[(function_expression return_type: (_)? @returns body: (_) @body)
 (generator_function return_type: (_)? @returns body: (_) @body)] @definition.function

[(required_parameter pattern: (this) @name type: (_)? @type) @is.receiver
 (required_parameter pattern: (_) @name type: (_)? @type !value)
 (required_parameter pattern: (_) @name type: (_)? @type value: (_) @value) @is.optional
 (optional_parameter pattern: (_) @name type: (_)? @type) @is.optional] @definition.parameter
(type_parameter name: (_) @name constraint: (_)? @type value: (_)? @value) @definition.typeParameter
[(infer_type . (type_identifier) @name) (mapped_type_clause name: (_) @name)] @definition.typeParameter
[(conditional_type) (index_signature (mapped_type_clause))] @scope

; Classes, interfaces and object types. A call signature is the member `()`, an index signature `[]`.

[(class_declaration name: (_) @name body: (_) @body)
 (abstract_class_declaration name: (_) @name body: (_) @body) @is.abstract] @definition.class
(variable_declarator value: (class body: (_) @body) @definition.class)
(class name: (_) @name body: (_) @body) @definition.class @is.hidden
(class body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(object_type) @definition.object @is.declaration
(extends_clause) @supertype.extends @value
(implements_clause (_) @supertype.implements)
(extends_type_clause (_) @supertype.extends)

(class_body
  [(method_definition name: (_) @name body: (_) @body) (method_signature name: (_) @name) @is.declaration] @definition.constructor
  (#eq? @name "constructor"))
[(method_definition ["get" "set"] name: (_) @name return_type: (_)? @returns body: (_) @body)
 (method_signature ["get" "set"] name: (_) @name return_type: (_)? @returns)
 (abstract_method_signature ["get" "set"] name: (_) @name return_type: (_)? @returns)] @definition.property
[(method_definition name: (_) @name return_type: (_)? @returns body: (_) @body)
 (method_signature name: (_) @name return_type: (_)? @returns) @is.declaration
 (abstract_method_signature name: (_) @name return_type: (_)? @returns) @is.declaration @is.abstract] @definition.method
(call_signature return_type: (_)? @returns (#set! name "()")) @definition.method @is.declaration
(construct_signature type: (_)? @returns (#set! name "new")) @definition.method @is.declaration
(index_signature type: (_) @type (#set! name "[]") (#set! scope "type")) @definition.field @is.hidden

[(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value)
 (property_signature name: (_) @name type: (_)? @type)] @definition.field
([(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name type: (_)? @type value: (_)? @value)
  (optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name type: (_)? @type)] @definition.field
 (#set! form "also")
 (#set! scope "type"))

[(public_field_definition "static") (method_signature "static")] @is.static
[(public_field_definition (override_modifier)) (method_definition (override_modifier))] @is.override
[(public_field_definition (accessibility_modifier "private"))
 (method_definition (accessibility_modifier "private"))
 (method_signature (accessibility_modifier "private"))
 (required_parameter (accessibility_modifier "private"))
 (optional_parameter (accessibility_modifier "private"))] @is.private
[(public_field_definition (accessibility_modifier "protected"))
 (method_definition (accessibility_modifier "protected"))
 (method_signature (accessibility_modifier "protected"))
 (abstract_method_signature (accessibility_modifier "protected"))
 (required_parameter (accessibility_modifier "protected"))
 (optional_parameter (accessibility_modifier "protected"))] @is.protected

; Other declarations

(type_alias_declaration name: (_) @name value: (_) @type) @definition.type
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @definition.variant)
[(internal_module name: (_) @name body: (_) @body) (module name: (_) @name body: (_) @body)] @definition.namespace
[(ambient_declaration (_) @inner) (expression_statement (internal_module) @inner)] @wrapper

(variable_declaration
  (variable_declarator name: (_) @name type: (_)? @type value: (_)? @value) @definition.variable @is.hoisted
  (#set! scope "function"))
(variable_declarator name: (_) @name type: (_)? @type value: (_)? @value) @definition.variable @is.hoisted

(import_require_clause (identifier) @name source: (_) @source (#set! form "require")) @definition.import
(import_alias . (identifier) @name (_) @value) @definition.alias
(export_statement "=" (_) @value (#set! name "module.exports")) @definition.variable @is.exported @is.hidden

; Expressions

(call_expression
  function: (_) @callee
  type_arguments: (type_arguments (_)* @typeArgument)?
  arguments: [(arguments (_)* @argument) (template_string) @argument]) @expression.call
(new_expression
  constructor: (_) @callee
  type_arguments: (type_arguments (_)* @typeArgument)?
  arguments: (arguments (_)* @argument)?) @expression.new
(as_expression . (_) @value "const") @expression.same
(as_expression "as" (_) @type) @expression.cast
; The grammar reads `a - b!.c` as `(a - b)!.c`.
(non_null_expression [(binary_expression right: (_) @value) (unary_expression argument: (_) @value)]) @expression.same
[(satisfies_expression . (_) @value) (non_null_expression (_) @value)] @expression.same
[(extends_clause value: (_) @value type_arguments: (type_arguments (_)* @typeArgument))
 (instantiation_expression . (_) @value type_arguments: (type_arguments (_)* @typeArgument))] @expression.generic
(extends_clause value: (_) @value) @expression.same

; Types

(type_identifier) @expression.name @is.type
[(nested_type_identifier module: (_) @type name: (_) @name) (nested_identifier object: (_) @object property: (_) @name)] @expression.member
(generic_type name: (_) @type type_arguments: (type_arguments (_)* @typeArgument)) @expression.generic
(literal_type (string) @name (#set! type "String")) @expression.literal
[(type_annotation (_) @type) (opting_type_annotation (_) @type) (omitting_type_annotation (_) @type)
 (type_predicate_annotation (_) @type) (parenthesized_type (_) @type) (readonly_type (_) @type)
 (optional_type (_) @type) (constraint (_) @type) (default_type (_) @type) (literal_type (_) @type)
 (required_parameter type: (_) @type) (optional_parameter type: (_) @type)] @expression.same
(index_signature name: (_) @ignore)
(tuple_type [(required_parameter name: (_) @ignore) (optional_parameter name: (_) @ignore)])
(array_type (_) @typeArgument (#set! type "Array")) @expression.literal
(tuple_type (_)* @typeArgument (#set! type "Array")) @expression.tuple
(union_type (_)+ @type) @expression.union
(intersection_type (_)+ @type) @expression.intersection
(type_query (_) @value) @expression.typeOf
(lookup_type . (_) @type (_) @typeArgument (#set! form "lookup")) @expression.typeOf
(type_predicate type: (_) @type (#set! form "predicate")) @expression.cast
(this_type) @expression.self
[(function_type return_type: (_) @returns) (constructor_type type: (_) @returns)] @definition.function @is.declaration @is.closure
([(predefined_type "string") (template_literal_type)] @expression.literal (#set! type "String"))
((predefined_type "number") @expression.literal (#set! type "Number"))
((predefined_type "boolean") @expression.literal (#set! type "Boolean"))
(predefined_type ["void" "never"]) @expression.literal
