; Package and imports

; A package is named by its last segment, and its value spells the whole name.
(package_header (qualified_identifier (identifier) @name .) @source (#set! form "implied")) @definition.package @is.hidden
(import (qualified_identifier (identifier)+ @path) "*" (#set! name "*")) @definition.wildcard
(import (qualified_identifier (identifier)+ @path) (identifier)? @name) @definition.import
; The class by which Java knows the file's functions.
(file_annotation
  (constructor_invocation (user_type) @_name (value_arguments (value_argument (string_literal (string_content) @value))))
  (#match? @_name "\\bJvmName$") (#set! name "@JvmName")) @definition.constant @is.hidden
(string_content) @name @expression.literal

; Types. An object is a class that is its own instance.

(class_declaration "interface" name: (_) @name (class_body)? @body) @definition.interface
(class_declaration (modifiers (class_modifier "enum")) name: (_) @name [(class_body) (enum_class_body)]? @body) @definition.enum
(class_declaration (modifiers (class_modifier "data")) name: (_) @name (class_body)? @body (#set! form "data")) @definition.class
(class_declaration name: (_) @name !constructor (class_body (secondary_constructor)) @body (#set! form "secondary")) @definition.class
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @definition.class
(object_declaration name: (_) @name (class_body)? @body (#set! form "kind:object")) @definition.class
(companion_object name: (_) @name (class_body)? @body (#set! form "kind:object")) @definition.class @is.static
(companion_object "object" @name (class_body)? @body (#set! name "Companion") (#set! form "kind:object")) @definition.class @is.static
(object_literal (#set! form "kind:object")) @definition.class
(enum_entry (class_body) @definition.class (#set! form "entry"))
(type_alias type: (_) @name "=" . (_) @type) @definition.type
[(type_parameter (identifier) @name . (_)? @type) (type_constraint . (identifier) @name . (_) @type)] @definition.typeParameter

(delegation_specifier (constructor_invocation . (_) @supertype.extends))
(delegation_specifier (explicit_delegation . (_) @supertype.implements))
(class_declaration "interface" (delegation_specifiers (delegation_specifier [(user_type) (function_type)] @supertype.extends)))
; With no primary constructor, a superclass is written like an interface.
(class_declaration "class" !constructor (delegation_specifiers (delegation_specifier [(user_type) (function_type)] @supertype.either)))
[(class_declaration constructor: (_) (delegation_specifiers (delegation_specifier [(user_type) (function_type)] @supertype.implements)))
 (object_declaration (delegation_specifiers (delegation_specifier [(user_type) (function_type)] @supertype.implements)))
 (companion_object (delegation_specifiers (delegation_specifier [(user_type) (function_type)] @supertype.implements)))
 (object_literal (delegation_specifiers (delegation_specifier [(user_type) (function_type)] @supertype.implements)))]

; Functions and lambdas

(function_declaration name: (_) @name returns: (_)? @returns (function_body)? @body) @definition.function
[(function_declaration [(function_value_parameters) (type_constraints)] .) (function_declaration returns: (_) .)] @is.declaration
(secondary_constructor "constructor" @name (block)? @body) @definition.constructor
(function_type "->" . (_) @returns) @definition.function
; A lambda has the type of the local variable that it is given to.
(property_declaration (variable_declaration (identifier) . (_) @type) (lambda_literal) @definition.function)
[(lambda_literal) (anonymous_function)] @definition.function
(lambda_literal (_) @return .) @is.closure
[(function_declaration (function_body "=" . (_) @return)) (getter (function_body "=" . (_) @return))]

([(function_declaration receiver: (_) @type @definition.parameter @is.receiver . ".")
  (property_declaration receiver: (_) @type @definition.parameter @is.receiver . ".")
  (function_type (_) @type @definition.parameter @is.receiver . ".")]
  (#set! name "this"))
(function_value_parameters
  (parameter_modifiers (parameter_modifier "vararg")) . (parameter . (_) @name (_) @type) @definition.parameter @is.variadic
  (#set! wrap "$Array"))
(parameter . (_) @name (_) @type) @definition.parameter
(function_value_parameters (parameter) @is.optional . "=")
(function_type_parameters [(user_type) (nullable_type) (non_nullable_type) (parenthesized_type)] @type @definition.parameter)
(function_type_parameters (function_type "->" @definition.parameter (#set! scope "outer")) @type)
(lambda_parameters (_) @name @definition.parameter)
(lambda_literal "{" @definition.parameter @is.optional !parameters (#set! name "it") (#set! form "it"))
(setter (identifier) @name @definition.variable (#set! form "accessor"))

; Properties and variables

(class_parameter (modifiers (parameter_modifier "vararg")) ["val" "var"] . (identifier) @name . (_) @returns
  (#set! form "parameter") (#set! wrap "$Array")) @definition.property @is.variadic
(class_parameter ["val" "var"] . (identifier) @name . (_) @returns (#set! form "parameter")) @definition.property
((class_parameter (modifiers (parameter_modifier "vararg")) !binding (identifier) @name . (_) @type)
  @definition.parameter @is.variadic @is.private (#set! wrap "$Array"))
(class_parameter !binding (identifier) @name . ":" . (_) @type) @definition.parameter @is.private
(class_parameter "=") @is.optional

[(source_file (property_declaration (variable_declaration (identifier) @name . (_)? @returns) value: (_)? @value) @definition.property)
 (class_body (property_declaration (variable_declaration (identifier) @name . (_)? @returns) value: (_)? @value) @definition.property)
 (enum_class_body (property_declaration (variable_declaration (identifier) @name . (_)? @returns) value: (_)? @value) @definition.property)]
; The operation `same` keeps a variable apart from the lambda or object that it holds.
([(block (property_declaration (variable_declaration) @name value: [(lambda_literal) (anonymous_function) (object_literal)] @value) @definition.variable)
  (lambda_literal (property_declaration (variable_declaration) @name value: [(lambda_literal) (anonymous_function) (object_literal)] @value) @definition.variable)]
  (#set! unwrap "same"))
[(block (property_declaration (variable_declaration) @name value: (_)? @value) @definition.variable)
 (lambda_literal (property_declaration (variable_declaration) @name value: (_)? @value) @definition.variable)
 (property_declaration (multi_variable_declaration) @name value: (_)? @value) @definition.variable]
(property_delegate (_) @value (#set! unwrap "delegate")) @expression.unwrap
(enum_entry (identifier) @name (#set! form "enum")) @definition.constant @is.static
(for_statement [(variable_declaration) (multi_variable_declaration)] @name @definition.variable . (_) @value (#set! unwrap "element"))
(when_subject (variable_declaration) @name . (_) @value) @definition.variable
(catch_block (identifier) @name @definition.variable . (_) @type)
(variable_declaration (identifier) @name . (_)? @type) @pattern
(multi_variable_declaration (variable_declaration)* @item) @pattern

[(block) (for_statement) (when_expression) (catch_block) (setter)] @scope

; Modifiers and comments

[(class_declaration (modifiers (visibility_modifier "private")))
 (object_declaration (modifiers (visibility_modifier "private")))
 (companion_object (modifiers (visibility_modifier "private")))
 (function_declaration (modifiers (visibility_modifier "private")))
 (property_declaration (modifiers (visibility_modifier "private")))
 (class_parameter (modifiers (visibility_modifier "private")))
 (secondary_constructor (modifiers (visibility_modifier "private")))
 (type_alias (modifiers (visibility_modifier "private")))] @is.private
[(class_declaration (modifiers (visibility_modifier "protected")))
 (object_declaration (modifiers (visibility_modifier "protected")))
 (companion_object (modifiers (visibility_modifier "protected")))
 (function_declaration (modifiers (visibility_modifier "protected")))
 (property_declaration (modifiers (visibility_modifier "protected")))
 (class_parameter (modifiers (visibility_modifier "protected")))
 (secondary_constructor (modifiers (visibility_modifier "protected")))
 (type_alias (modifiers (visibility_modifier "protected")))] @is.protected
[(class_declaration (modifiers (visibility_modifier "internal")))
 (object_declaration (modifiers (visibility_modifier "internal")))
 (companion_object (modifiers (visibility_modifier "internal")))
 (function_declaration (modifiers (visibility_modifier "internal")))
 (property_declaration (modifiers (visibility_modifier "internal")))
 (class_parameter (modifiers (visibility_modifier "internal")))
 (secondary_constructor (modifiers (visibility_modifier "internal")))
 (type_alias (modifiers (visibility_modifier "internal")))] @is.internal
[(class_declaration (modifiers (inheritance_modifier "abstract")))
 (function_declaration (modifiers (inheritance_modifier "abstract")))
 (property_declaration (modifiers (inheritance_modifier "abstract")))] @is.abstract
[(function_declaration (modifiers (member_modifier "override")))
 (property_declaration (modifiers (member_modifier "override")))
 (class_parameter (modifiers (member_modifier "override")))] @is.override
[(class_declaration (modifiers (annotation))) (object_declaration (modifiers (annotation)))
 (companion_object (modifiers (annotation))) (function_declaration (modifiers (annotation)))
 (property_declaration (modifiers (annotation))) (class_parameter (modifiers (annotation)))
 (secondary_constructor (modifiers (annotation))) (type_alias (modifiers (annotation)))] @is.decorated
(class_declaration (modifiers (class_modifier "inner"))) @is.closure
(function_declaration (modifiers (function_modifier "suspend"))) @is.async
(property_declaration (modifiers (property_modifier))) @is.constant
(modifiers (annotation) @decorator)
((block_comment) @comment (#match? @comment "^/\\*\\*"))

; Smart casts

(if_expression condition: (_) @condition . (_) @then)
(if_expression condition: (_) @condition "else" . (_) @else)
(if_expression condition: (_) @condition . [(return_expression) (throw_expression) (break_expression) (continue_expression)
  (block [(return_expression) (throw_expression) (break_expression) (continue_expression)] .)] .) @after
(binary_expression left: (_) @condition operator: "&&" right: (_) @then)
(binary_expression left: (_) @condition operator: "||" right: (_) @else)
(when_expression !subject (when_entry . condition: (_) @condition . "->" . (_) @then))
(when_expression (when_subject (variable_declaration (identifier) @tested)) (when_entry . (type_test "is" (_) @type) . ["->" "if"]) @narrow)
(when_expression (when_subject . (_) @tested .) (when_entry . (type_test "is" (_) @type) . ["->" "if"]) @narrow)
(is_expression left: (_) @tested "is" right: (_) @type) @guard
(is_expression left: (_) @tested "!is" right: (_) @type) @guard.negated
(binary_expression left: (_) @and operator: "&&" right: (_) @and) @guard
(binary_expression left: (_) @or operator: "||" right: (_) @or) @guard
(unary_expression operator: "!" argument: (_) @not) @guard
(parenthesized_expression (_) @inner) @guard

; Names

[(return_expression label: (_) @ignore) (break_expression (_) @ignore) (continue_expression (_) @ignore)]
(assignment left: (_) @is.written)
(unary_expression operator: ["++" "--"] argument: (_) @is.written)
(user_type (identifier) @is.type)
[(user_type (identifier) @qualifier . "." . (identifier) @inner)
 (user_type (identifier) @qualifier . (type_arguments) . "." . (identifier) @inner)]

((identifier) @expression.literal @_text (#any-of? @_text "true" "false") (#set! type "boolean"))
((identifier) @expression.literal @_text (#eq? @_text "null"))
; Stripping takes the backticks off a quoted name.
((identifier) @expression.name (#set! strip " "))
((navigation_expression . (_) @argument "::" (identifier) @_name) @expression.literal
  (#eq? @_name "class") (#set! type "kotlin.reflect.KClass"))
((callable_reference (_) @typeArgument "::" "class") @expression.literal (#set! type "kotlin.reflect.KClass"))
(navigation_expression . (_) @object "::" (identifier) @name) @expression.member @is.called
(navigation_expression . (_) @object (identifier) @name (#set! strip " ")) @expression.member
(callable_reference (_) @type "::" (identifier) @name) @expression.member @is.called
(callable_reference (identifier) @name) @expression.name @is.called
(this_expression (identifier)? @type) @expression.self
(super_expression (user_type)? @type) @expression.super

; Calls. A named argument is a pair of its label and its value.

(call_expression . (_) @callee (type_arguments (_)+ @typeArgument)? (value_arguments (_)* @argument)?
  (annotated_lambda)? @argument) @expression.call
(annotated_lambda (lambda_literal) @argument (#set! type "$trailing")) @expression.tuple
(value_argument . (identifier) @is.constant . "=")
(value_argument . (identifier) @argument . "=" (_) @argument (#set! type "$named")) @expression.tuple
[(value_argument "*" (_) @value) (spread_expression (_) @value)] @expression.spread
(value_argument (_) @value) @expression.same
(infix_expression . (_) @object . (identifier) @name . (_) @argument) @expression.call
(delegation_specifier (constructor_invocation . (_) @type (value_arguments (_)* @argument))) @expression.new
(constructor_delegation_call ["this" "super"] @callee (value_arguments (_)* @argument)) @expression.new
; `RED(1)` in an enum is read as `this(1)`.
(enum_entry (value_arguments (_)* @argument) @callee) @expression.new
["this" (value_arguments)] @expression.self
"super" @expression.super

; Operators call the functions that Kotlin names for them.
(binary_expression left: (_) @object operator: "+" @name right: (_) @argument (#set! name "plus") (#set! form "operator")) @expression.call
(binary_expression left: (_) @object operator: "-" @name right: (_) @argument (#set! name "minus") (#set! form "operator")) @expression.call
(binary_expression left: (_) @object operator: "*" @name right: (_) @argument (#set! name "times") (#set! form "operator")) @expression.call
(binary_expression left: (_) @object operator: "/" @name right: (_) @argument (#set! name "div") (#set! form "operator")) @expression.call
(binary_expression left: (_) @object operator: "%" @name right: (_) @argument (#set! name "rem") (#set! form "operator")) @expression.call
(index_expression . (_) @object "[" @name (_)* @argument (#set! name "get") (#set! form "operator")) @expression.call
(assignment left: (index_expression . (_) @object (_)* @argument) operator: "=" @name right: (_) @argument
  (#set! name "set") (#set! form "operator")) @expression.call

; Written types

(user_type (identifier) @type . (type_arguments (_)+ @typeArgument) .) @expression.generic
[(user_type (identifier) @type .) (nullable_type (_) @type .) (parenthesized_type (_) @type) (type_projection (_) @type .)
 (non_nullable_type . (_) @type)] @expression.same

; Values

([(is_expression) (in_expression) (unary_expression operator: "!")
  (binary_expression operator: ["==" "!=" "===" "!==" "<" ">" "<=" ">=" "&&" "||"])] @expression.literal
  (#set! type "boolean"))
((number_literal) @expression.literal @_text (#match? @_text "[lL]$") (#set! type "long"))
((number_literal) @expression.literal (#set! type "$integer"))
((float_literal) @expression.literal @_text (#match? @_text "[fF]$") (#set! type "float"))
((float_literal) @expression.literal (#set! type "double"))
((character_literal) @expression.literal (#set! type "char"))
([(string_literal) (multiline_string_literal)] @expression.literal (#set! type "String"))
[(return_expression) (throw_expression) (break_expression) (continue_expression)] @expression.literal

[(parenthesized_expression (_) @value) (unary_expression argument: (_) @value) (annotated_expression (_) @value .)
 (labeled_expression (_) @value .) (block (_) @value .) (when_entry (_) @value .) (catch_block (block) @value)] @expression.same
(as_expression right: (_) @type) @expression.cast
(binary_expression left: (_) @value operator: "?:" right: (_) @value) @expression.union
(if_expression condition: (_) . (_) @value "else" . (_) @value) @expression.union
(when_expression (when_entry)+ @value) @expression.union
(try_expression [(block) (catch_block)]+ @value) @expression.union
