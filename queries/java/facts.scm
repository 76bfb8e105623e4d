; Package and imports

; A package is named by its last segment, and its value spells the whole name.
(package_declaration (scoped_identifier name: (_) @name) @source (#set! form "implied")) @definition.package @is.hidden
(package_declaration (identifier) @name @source (#set! form "implied")) @definition.package @is.hidden
(import_declaration "module" [(identifier) (scoped_identifier)] @source) @import
(import_declaration [(identifier) (scoped_identifier)] @path (asterisk) (#set! name "*")) @definition.wildcard
((import_declaration (scoped_identifier) @path .) @definition.import @_whole (#not-match? @_whole "^import\\s+module\\s"))
(import_declaration "static") @is.static

[(requires_module_directive) (exports_module_directive) (opens_module_directive)] @ignore
(module_declaration name: (_) @ignore)

; Types

(class_declaration name: (_) @name body: (_) @body) @definition.class
(record_declaration name: (_) @name body: (_) @body (#set! form "record")) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(annotation_type_declaration name: (_) @name body: (_) @body (#set! form "annotation")) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
; An anonymous class is only the body, since its constructor's arguments belong to the code around it.
(object_creation_expression type: (_) @type (class_body) @definition.class)
(enum_constant body: (class_body) @definition.class)
(type_parameter (type_identifier) @name (type_bound)? @type) @definition.typeParameter

(superclass (_) @supertype.extends)
(extends_interfaces (type_list (_) @supertype.extends))
(super_interfaces (type_list (_) @supertype.implements))

; Methods and lambdas

(method_declaration type: (_) @returns name: (_) @name body: (_) @body) @definition.function
(method_declaration type: (_) @returns name: (_) @name ";" @body) @definition.function @is.declaration
(annotation_type_element_declaration type: (_) @returns name: (_) @name ";" @body) @definition.function @is.declaration
(constructor_declaration name: (_) @name body: (_) @body) @definition.constructor
(compact_constructor_declaration name: (_) @name body: (_) @body (#set! form "compact")) @definition.constructor

; A lambda has the type that it is given to.
(local_variable_declaration type: (_) @type (variable_declarator value: (lambda_expression) @definition.function))
(field_declaration type: (_) @type (variable_declarator value: (lambda_expression) @definition.function))
(constant_declaration type: (_) @type (variable_declarator value: (lambda_expression) @definition.function))
(cast_expression . type: (_) @type value: (lambda_expression) @definition.function)
(assignment_expression right: (lambda_expression) @definition.function) @type
(return_statement (lambda_expression) @definition.function (#set! form "returned"))
(lambda_expression) @definition.function
(lambda_expression body: (_) @return) @is.closure
(return_statement (_) @return)

; Variables

(record_declaration
  parameters: (formal_parameters
    (formal_parameter type: (_) @type name: (_) @name) @definition.field @is.public)
  (#set! form "component"))
(record_declaration
  parameters: (formal_parameters
    (spread_parameter (modifiers)? . (_) @type . "..." (variable_declarator) @name) @definition.field @is.public @is.variadic)
  (#set! form "component") (#set! wrap "$Array"))
(formal_parameter type: (_) @type name: (_) @name dimensions: (_) (#set! wrap "$Array")) @definition.parameter
(formal_parameter type: (_) @type name: (_) @name) @definition.parameter
(spread_parameter
  [(type_identifier) (scoped_type_identifier) (generic_type) (array_type) (integral_type) (floating_point_type)
   (boolean_type)] @type
  (variable_declarator) @name
  (#set! wrap "$Array")) @definition.parameter @is.variadic
(lambda_expression parameters: (identifier) @name @definition.parameter)
(inferred_parameters (identifier) @name @definition.parameter)

(field_declaration type: (_) @type (variable_declarator)+ @name) @definition.field
(constant_declaration type: (_) @type (variable_declarator)+ @name) @definition.constant @is.static
(enum_constant name: (_) @name (#set! form "enum")) @definition.constant @is.static @is.public
(local_variable_declaration
  type: (type_identifier) @_type
  (variable_declarator name: (_) @name value: (_) @value)
  (#eq? @_type "var")) @definition.variable
(local_variable_declaration type: (_) @type (variable_declarator)+ @name (#not-eq? @type "var")) @definition.variable
(variable_declarator name: (_) @name dimensions: (_) (#set! wrap "$Array")) @pattern
(variable_declarator name: (_) @name) @pattern

(enhanced_for_statement
  type: (type_identifier) @_type name: (_) @name value: (_) @value
  (#eq? @_type "var") (#set! unwrap "element")) @definition.variable
(enhanced_for_statement type: (_) @type name: (_) @name value: (_) @value) @definition.variable
(resource type: (_) @type name: (_) @name value: (_) @value) @definition.variable
(catch_formal_parameter (catch_type) @type name: (_) @name) @definition.variable
(instanceof_expression right: (_) @type name: (_) @name) @definition.variable
[(type_pattern (_) @type . (identifier) @name) (record_pattern_component (_) @type . (identifier) @name)] @definition.variable

; The labels of a switch over an enum name its constants. The rules find the enum through this variable.
(switch_expression condition: (_) @value body: (_) @definition.variable @is.hoisted (#set! name "case"))
(switch_label (identifier) @is.constant)
; Likewise the keys in an annotation's arguments name its elements.
(annotation name: (_) @type arguments: (_) @definition.variable @is.hoisted (#set! name "@"))
(element_value_pair key: (_) @is.constant @is.called)

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block)
 (switch_rule) (annotation_argument_list)] @scope
; The pattern variables of other tests stay in scope, as after `if (!(x instanceof A a)) return;`.
(if_statement
  condition: (parenthesized_expression [(instanceof_expression) (binary_expression operator: "&&")])) @scope

; Modifiers and comments

[(class_declaration (modifiers "public")) (interface_declaration (modifiers "public"))
 (enum_declaration (modifiers "public")) (record_declaration (modifiers "public"))
 (annotation_type_declaration (modifiers "public")) (method_declaration (modifiers "public"))
 (constructor_declaration (modifiers "public")) (compact_constructor_declaration (modifiers "public"))
 (field_declaration (modifiers "public"))] @is.public
[(class_declaration (modifiers "protected")) (interface_declaration (modifiers "protected"))
 (enum_declaration (modifiers "protected")) (record_declaration (modifiers "protected"))
 (annotation_type_declaration (modifiers "protected")) (method_declaration (modifiers "protected"))
 (constructor_declaration (modifiers "protected")) (compact_constructor_declaration (modifiers "protected"))
 (field_declaration (modifiers "protected"))] @is.protected
[(class_declaration (modifiers "private")) (interface_declaration (modifiers "private"))
 (enum_declaration (modifiers "private")) (record_declaration (modifiers "private"))
 (annotation_type_declaration (modifiers "private")) (method_declaration (modifiers "private"))
 (constructor_declaration (modifiers "private")) (compact_constructor_declaration (modifiers "private"))
 (field_declaration (modifiers "private"))] @is.private
[(class_declaration (modifiers "static")) (method_declaration (modifiers "static"))
 (field_declaration (modifiers "static"))] @is.static
[(class_declaration (modifiers "abstract")) (method_declaration (modifiers "abstract"))] @is.abstract
[(interface_body) (annotation_type_body)] @section.public
[(program) (class_body) (enum_body)] @section.internal
(field_declaration (modifiers "final")) @is.constant
(method_declaration (modifiers (marker_annotation name: (_) @_name)) (#eq? @_name "Override")) @is.override
[(class_declaration (modifiers [(annotation) (marker_annotation)]))
 (interface_declaration (modifiers [(annotation) (marker_annotation)]))
 (enum_declaration (modifiers [(annotation) (marker_annotation)]))
 (record_declaration (modifiers [(annotation) (marker_annotation)]))
 (annotation_type_declaration (modifiers [(annotation) (marker_annotation)]))
 (method_declaration (modifiers [(annotation) (marker_annotation)]))
 (constructor_declaration (modifiers [(annotation) (marker_annotation)]))
 (compact_constructor_declaration (modifiers [(annotation) (marker_annotation)]))
 (field_declaration (modifiers [(annotation) (marker_annotation)]))] @is.decorated
(modifiers [(annotation) (marker_annotation)] @decorator)
((block_comment) @comment (#match? @comment "^/\\*\\*"))
((line_comment) @comment (#match? @comment "^///"))

; Names

((type_identifier) @ignore (#eq? @ignore "var"))
[(labeled_statement . (identifier) @ignore) (break_statement (identifier) @ignore)
 (continue_statement (identifier) @ignore)]
[(annotation name: (_) @is.type) (marker_annotation name: (_) @is.type) (record_pattern . (identifier) @is.type)]
[(assignment_expression left: (_) @is.written) (update_expression (_) @is.written)]

(identifier) @expression.name
(type_identifier) @expression.name @is.type
(scoped_identifier scope: (_) @object name: (_) @name) @expression.member
(scoped_type_identifier . (_) @type (type_identifier) @name .) @expression.member @is.type
(field_access object: (_) @type field: (this)) @expression.self
(field_access object: (_) @object field: (_) @name) @expression.member
(method_reference . (_) @value "new") @expression.same
(method_reference . (_) @object (identifier) @name .) @expression.member @is.called
(this) @expression.self
(super) @expression.super

; Calls

(method_invocation
  object: (_) @object (super) name: (_) @name arguments: (argument_list (_)* @argument)
  (#set! unwrap "super")) @expression.call
(method_invocation
  object: (_) @object type_arguments: (type_arguments (_)+ @typeArgument) name: (_) @name
  arguments: (argument_list (_)* @argument)) @expression.call
(method_invocation object: (_)? @object name: (_) @name arguments: (argument_list (_)* @argument)) @expression.call
(object_creation_expression
  . (_) @object "." type: (type_identifier) @name arguments: (argument_list (_)* @argument)) @expression.new
(object_creation_expression type: (_) @type arguments: (argument_list (_)* @argument)) @expression.new
(explicit_constructor_invocation constructor: (_) @callee arguments: (argument_list (_)* @argument)) @expression.new
; `RED(1)` in an enum is read as `this(1)`.
(enum_constant arguments: (argument_list (_)* @argument) @callee) @expression.new
(argument_list) @expression.self

; Written types. The text of an array's literal has a `[` for each dimension.

(generic_type . (_) @type (type_arguments (_)* @typeArgument)) @expression.generic
[(annotated_type (_) @type .) (wildcard [(super) "extends"] (_) @type .)] @expression.same
(type_bound (_)+ @type) @expression.intersection
(catch_type (_)+ @type) @expression.union
(array_type element: (_) @typeArgument dimensions: (_) @name (#set! type "$Array")) @expression.literal
(array_creation_expression type: (_) @typeArgument dimensions: (_) dimensions: (_) dimensions: (_)
  (#set! type "$Array") (#set! prefix "[[[")) @expression.literal
(array_creation_expression type: (_) @typeArgument dimensions: (_) dimensions: (_)
  (#set! type "$Array") (#set! prefix "[[")) @expression.literal
(array_creation_expression type: (_) @typeArgument dimensions: (dimensions)? @name (#set! type "$Array")) @expression.literal
(integral_type "int" (#set! type "int")) @expression.literal
(integral_type "long" (#set! type "long")) @expression.literal
(integral_type "byte" (#set! type "byte")) @expression.literal
(integral_type "char" (#set! type "char")) @expression.literal
(integral_type "short" (#set! type "short")) @expression.literal
(floating_point_type "double" (#set! type "double")) @expression.literal
(floating_point_type "float" (#set! type "float")) @expression.literal
((void_type) @expression.literal (#set! type "void"))

; Values

([(boolean_type) (true) (false) (instanceof_expression) (unary_expression operator: "!")
  (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])] @expression.literal
  (#set! type "boolean"))
([(decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)] @expression.literal @_text
  (#match? @_text "[lL]$") (#set! type "long"))
([(decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)] @expression.literal
  (#set! type "int"))
([(decimal_floating_point_literal) (hex_floating_point_literal)] @expression.literal @_text
  (#match? @_text "[fF]$") (#set! type "float"))
([(decimal_floating_point_literal) (hex_floating_point_literal)] @expression.literal (#set! type "double"))
((character_literal) @expression.literal (#set! type "char"))
((string_literal) @expression.literal (#set! type "String"))
(class_literal (_) @typeArgument (#set! type "Class")) @expression.literal
(null_literal) @expression.literal

; The rules work out an operator's type from these operands.
(binary_expression left: (_) @argument operator: "+" right: (_) @argument (#set! type "sum")) @expression.tuple
(binary_expression left: (_) @argument operator: ["<<" ">>" ">>>"] (#set! type "arithmetic")) @expression.tuple
(binary_expression left: (_) @argument right: (_) @argument (#set! type "arithmetic")) @expression.tuple
(unary_expression operand: (_) @argument (#set! type "arithmetic")) @expression.tuple

[(parenthesized_expression (_) @value) (update_expression (_) @value)] @expression.same
(assignment_expression left: (_) @value) @expression.typeOf
(cast_expression . type: (_) @type) @expression.cast
(array_access array: (_) @value (#set! unwrap "element")) @expression.unwrap
(ternary_expression consequence: (_) @value alternative: (_) @value) @expression.union
(switch_expression body: (_) @value) @expression.same
(switch_block (switch_rule (expression_statement))+ @value) @expression.union
(switch_rule (expression_statement (_) @value)) @expression.same
