; Libraries. The rules work out what each directive brings, so all that it defines is hidden.

(import_specification [(uri) @source (configurable_uri . (uri) @source)] (identifier) @name
  (#set! form "prefix")) @definition.import @is.hidden
([(import_specification (configurable_uri . (uri) @source))
  (library_export (configurable_uri . (uri) @source)) @is.exported]
  @definition.wildcard @is.hidden (#set! name "*"))
([(import_specification [(uri) @source (configurable_uri . (uri) @source)]
  (combinator "show" (identifier) @path @definition.import @is.hidden))
  (library_export (configurable_uri . (uri) @source)
    (combinator "show" (identifier) @path @definition.import @is.hidden))]
  (#set! form "show"))
([(import_specification [(uri) @source (configurable_uri . (uri) @source)]
  (combinator "hide" (identifier) @path @definition.import @is.hidden))
  (library_export (configurable_uri . (uri) @source)
    (combinator "hide" (identifier) @path @definition.import @is.hidden))]
  (#set! form "hide"))
(configuration_uri (uri) @source) @import
(configuration_uri_condition) @ignore
(part_directive (uri) @source (#set! form "part")) @import
(part_of_directive [(uri) (dotted_identifier_list)] @source (#set! name "part of")
  (#set! form "implied")) @definition.package @is.hidden
(library_name (dotted_identifier_list) @source (#set! form "implied")) @import

; Types

(class_definition name: (_) @name body: (_) @body) @definition.class
(class_definition (mixin_application_class . (identifier) @name)) @definition.class
(mixin_declaration (identifier) @name (class_body) @body (#set! form "kind:mixin")) @definition.class
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(extension_type_declaration name: (_) @name body: (_) @body) @definition.class
; An extension is a class whose supertype is the type that it is on.
(extension_declaration name: (_)? @name body: (_) @body (#set! form "kind:extension")) @definition.class
(extension_declaration [(named_type) (function_type) (record_type) (void_type)] @supertype._on)
(type_alias (type_identifier) @name [(formal_parameter_list) (named_type) (function_type) (record_type)
  (void_type)] @type) @definition.type
(type_parameter (type_identifier) @name (type_bound)? @type) @definition.typeParameter
(enum_constant name: (_) @name (#set! form "enum")) @definition.constant @is.static
(representation_declaration [(named_type) (function_type) (record_type) (void_type)] @type
  name: (_) @name) @definition.field

[(superclass (named_type) @supertype.extends) (mixin_application (named_type) @supertype.extends)]
(mixins (named_type) @supertype.with)
(mixin_declaration (named_type) @supertype.on)
(interfaces (named_type) @supertype.implements)

; Functions

; Only its name tells `Box(a)` from a method with no result type.
(class_definition
  name: (_) @_class
  body: (_ [(method_declaration
              (method_signature (_ . (identifier) @name . (formal_parameter_list)) . (initializers)? @body) body: (_) @body)
            (declaration (_ . (identifier) @name . (formal_parameter_list)) [(initializers) (redirection) ";"] @body)]
           @definition.constructor)
  (#eq? @_class @name))
[(method_declaration
   (method_signature . (constructor_signature . (identifier) @name . (formal_parameter_list)) .) body: (_) @body)
 (declaration (constructor_signature . (identifier) @name . (formal_parameter_list)) . ";" @body) @is.declaration]
  @definition.function
[(function_declaration (function_signature [(named_type) (function_type) (record_type) (void_type)]? @returns
  name: (_) @name) body: (_) @body)
 (lambda_expression (function_signature [(named_type) (function_type) (record_type) (void_type)]? @returns
   name: (_) @name) body: (_) @body) @is.closure
 (method_declaration (method_signature (function_signature
   [(named_type) (function_type) (record_type) (void_type)]? @returns name: (_) @name)) body: (_) @body)
 (method_declaration (method_signature (operator_signature
   [(named_type) (function_type) (record_type) (void_type)]? @returns [(binary_operator) "~" "[]" "[]="] @name))
   body: (_) @body)
 (declaration (function_signature [(named_type) (function_type) (record_type) (void_type)]? @returns
   name: (_) @name) ";" @body) @is.declaration
 (declaration (operator_signature [(named_type) (function_type) (record_type) (void_type)]? @returns
   [(binary_operator) "~" "[]" "[]="] @name) ";" @body) @is.declaration] @definition.function
[(function_declaration [(getter_signature [(named_type) (function_type) (record_type) (void_type)]? @returns
  name: (_) @name) (setter_signature name: (_) @name)] body: (_) @body)
 (method_declaration
   (method_signature [(getter_signature [(named_type) (function_type) (record_type) (void_type)]? @returns
     name: (_) @name) (setter_signature name: (_) @name)]) body: (_) @body)
 (declaration [(getter_signature [(named_type) (function_type) (record_type) (void_type)]? @returns name: (_) @name)
   (setter_signature name: (_) @name)] ";" @body)
   @is.declaration] @definition.property
; A constructor has the last name before its parameters: its own, or else its class's.
[(method_declaration
   (method_signature (_ (identifier) @name . (formal_parameter_list)) . (initializers)? @body) body: (_) @body)
 (declaration (_ (identifier) @name . (formal_parameter_list))
   [(initializers) (redirection) ";"] @body)] @definition.constructor
(function_expression) @definition.function @is.closure
[(function_body "=>" . (_) @return) (function_expression_body "=>" . (_) @return) (return_statement (_) @return)]

; Function types, also those written as `void f(int a)` in a parameter or a typedef.
(function_type . [(named_type) (function_type) (record_type) (void_type)]? @returns) @definition.function
[(formal_parameter (formal_parameter_list) @definition.function)
  (type_alias (formal_parameter_list) @definition.function)
 (constructor_param (formal_parameter_list) @definition.function)
 (super_formal_parameter (formal_parameter_list) @definition.function)]
(normal_parameter_type [(typed_identifier . (_) @type)
  [(named_type) (function_type) (record_type) (void_type)] @type]) @definition.parameter
(typed_identifier (identifier) @ignore)
(record_type_field (identifier) @ignore)

; `this.a` and `super.a` are references, and so have no name of their own.
(formal_parameter [(constructor_param) (super_formal_parameter)] @value (#set! form "field")) @definition.parameter
(formal_parameter (identifier) @name (formal_parameter_list) @type) @definition.parameter
(formal_parameter [(named_type) (function_type) (record_type) (void_type)]? @type
  (identifier) @name) @definition.parameter
(optional_formal_parameters (formal_parameter) @is.optional)

; Variables

(declaration (const_builtin) [(named_type) (function_type) (record_type) (void_type)]? @type
  (static_final_declaration_list (_)+ @name)) @definition.constant @is.constant
(declaration
  [(named_type) (function_type) (record_type) (void_type)]? @type
    [(initialized_identifier_list (_)+ @name) (static_final_declaration_list (_)+ @name) (identifier_list (_)+ @name)
               (identifier) @name]) @definition.variable
[(initialized_identifier . (identifier) @name (_)? @value)
  (static_final_declaration . (identifier) @name (_) @value)] @pattern
(initialized_variable_definition [(named_type) (function_type) (record_type) (void_type)]? @type name: (_) @name
  value: (_)? @value) @definition.variable
(initialized_variable_definition [(named_type) (function_type) (record_type) (void_type)]? @type
  (initialized_identifier) @name @definition.variable)
(for_loop_parts [(named_type) (function_type) (record_type) (void_type)] @type name: (_) @name
  value: (_) @value) @definition.variable
(for_loop_parts [name: (_) (record_pattern) (list_pattern) (map_pattern)] @name value: (_) @value
  (#set! unwrap "element")) @definition.variable
(try_statement (named_type) @type . (catch_clause (catch_parameters . (identifier) @name @definition.variable)))
(catch_parameters (identifier) @name @definition.variable)
; A cascade's sections find their receiver through this variable.
(cascade_expression target: (_) @value @definition.variable (#set! name ".."))

; Patterns. A bare name binds only in a declaration, so the other places define constants, which it does not fit.
(pattern_variable_declaration [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern)
  (object_pattern) (cast_pattern) (null_check_pattern)
  (null_assert_pattern)] @name "=" . (_) @value) @definition.variable
[(if_statement . (_) @value "case" . [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern)
  (map_pattern) (object_pattern) (cast_pattern) (null_check_pattern) (null_assert_pattern)] @name @definition.constant)
 (if_element . (_) @value "case" . [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern)
   (object_pattern) (cast_pattern) (null_check_pattern) (null_assert_pattern)] @name @definition.constant)
 (switch_statement condition: (_) @value (switch_block
   (switch_statement_case [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern)
   (object_pattern) (cast_pattern) (null_check_pattern) (null_assert_pattern)] @name @definition.constant)))
 (switch_expression condition: (_) @value (switch_expression_case
   [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern) (object_pattern) (cast_pattern)
   (null_check_pattern) (null_assert_pattern)] @name @definition.constant))]
; A field of an object pattern is read from its type.
[(object_pattern (type_identifier) @type . (type_arguments)? . "(" . ":" . (_ (identifier) @path) @definition.variable)
 (object_pattern (type_identifier) @type . (type_arguments)? . "(" "," . ":" . (_
   (identifier) @path) @definition.variable)]
[(pattern_variable_declaration (object_pattern (type_identifier) @type . (type_arguments)? . "("
  (identifier) @path . (_) @name @definition.variable))
 (for_loop_parts (object_pattern (type_identifier) @type . (type_arguments)? . "("
   (identifier) @path . (_) @name @definition.variable))]
(object_pattern (type_identifier) @type . (type_arguments)? . "(" (identifier) @path . (_) @name @definition.constant)
(variable_pattern [(named_type) (function_type) (record_type) (void_type)]? @type (identifier) @name) @pattern
(constant_pattern . (identifier) @name .) @pattern.variable
(cast_pattern . (_) @name [(named_type) (function_type) (record_type) (void_type)] @type) @pattern
[(null_check_pattern (_) @name) (null_assert_pattern (_) @name)] @pattern
((record_pattern [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern) (object_pattern)
  (cast_pattern) (null_check_pattern) (null_assert_pattern)]+ @name) @pattern @_text (#match? @_text ":")
  (#set! unwrap "field"))
(record_pattern [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern) (object_pattern)
  (cast_pattern) (null_check_pattern) (null_assert_pattern)]+ @item) @pattern
(list_pattern [(rest_pattern) (variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern)
  (object_pattern) (cast_pattern) (null_check_pattern) (null_assert_pattern)]+ @name (#set! unwrap "element")) @pattern
(rest_pattern (_) @name (#set! unwrap "rest")) @pattern
(map_pattern [(variable_pattern) (constant_pattern) (record_pattern) (list_pattern) (map_pattern) (object_pattern)
  (cast_pattern) (null_check_pattern) (null_assert_pattern)]+ @name (#set! unwrap "index")) @pattern
[(object_pattern) (rest_pattern) (list_pattern) (map_pattern)] @pattern
(record_pattern (identifier) @ignore)

[(block) (for_statement) (for_element) (if_statement) (if_element) (try_statement) (switch_statement_case)
 (switch_expression_case) (cascade_expression)] @scope

; Promotion

[(if_statement . (_) @condition . consequence: (_) @then alternative: (_)? @else)
 (if_element . (_) @condition . consequence: (_) @then alternative: (_)? @else)
 (conditional_expression . (_) @condition consequence: (_) @then alternative: (_) @else)
 (while_statement condition: (_) @condition body: (_) @then)
 (logical_and_expression (_) @condition (logical_and_operator) @rest)
 (logical_or_expression (_) @condition (logical_or_operator) @after)]
(if_statement . (_) @condition . consequence: [[(return_statement) (break_statement) (continue_statement)
  (expression_statement (throw_expression))] (block
  [(return_statement) (break_statement) (continue_statement)
  (expression_statement (throw_expression))] .)] !alternative) @after
(type_test_expression . (_) @tested (type_test (is_operator) @_is . (_) @type) (#eq? @_is "is")) @guard
(type_test_expression . (_) @tested (type_test (is_operator) . (_) @type)) @guard.negated
(logical_and_expression (_)+ @and) @guard
(logical_or_expression (_)+ @or) @guard
(parenthesized_expression (_) @inner) @guard
(unary_expression (prefix_operator (negation_operator)) (_) @not) @guard
[(switch_statement condition: (_ (identifier) @tested)
   (switch_block (switch_statement_case
     (case_builtin) . (object_pattern (type_identifier) @type . (type_arguments)? . "(") . [":" "when"]) @narrow))
 (switch_expression condition: (_ (identifier) @tested)
   (switch_expression_case . (object_pattern (type_identifier) @type . (type_arguments)? . "(") . ["=>" "when"]) @narrow)]

; Modifiers and comments

([(identifier) (type_identifier)] @is.private (#match? @is.private "^_"))
[(declaration "static") (method_declaration (method_signature "static"))] @is.static
(class_definition [(abstract) (sealed)]) @is.abstract
(declaration (final_builtin)) @is.constant
[(function_declaration (function_body ["async" "async*"]))
  (method_declaration (function_body ["async" "async*"]))] @is.async
([(class_body (annotation) @_a . (annotation)* . [(method_declaration) (declaration)] @is.override)
  (enum_body (annotation) @_a . (annotation)* . [(method_declaration) (declaration)] @is.override)]
  (#eq? @_a "@override"))
(annotation) @decorator
(documentation_comment) @comment

; Names

[(labeled_statement . (identifier) @ignore) (break_statement (identifier) @ignore)
  (continue_statement (identifier) @ignore)
 (record_literal (label) @ignore) (record_field (label) @ignore) (switch_statement_case (label) @ignore)
   (symbol_literal) @ignore]
[(assignment_expression left: (assignable_expression (_) @is.written))
 (assignment_expression_without_cascade left: [(assignable_expression (_) @is.written) (_) @is.written])
 (postfix_expression (assignable_expression (_) @is.written)) (field_initializer . (identifier) @is.written)]
; `a = a` among a constructor's initialisers sets the field.
(field_initializer . (this)? . (identifier) @is.receiver)

[(identifier) (identifier_dollar_escaped)] @expression.name
(type_identifier) @expression.name @is.type
(this) @expression.self
(super) @expression.super
[(named_type (type_identifier) @qualifier . (type_identifier) @inner)
 (object_pattern (type_identifier) @qualifier . (type_identifier) @inner)
 (constructor_invocation (type_identifier) @qualifier . (type_identifier) @inner)
 (qualified (type_identifier) @qualifier . [(type_identifier) (identifier)] @inner)]
(scoped_identifier scope: (_) @object name: (_) @name) @expression.member
[(constructor_param (this) @object (identifier) @name) (super_formal_parameter (super) @object (identifier) @name)
 (unconditional_assignable_selector . (_) @object (assignable_operator) . (identifier) @name)
 (conditional_assignable_selector . (_) @object (assignable_operator) . (identifier) @name)] @expression.member
[(unconditional_assignable_selector . (assignable_operator) . (identifier) @name)
  (dot_shorthand (identifier) @name)] @expression.member
(cascade_selector (identifier) @name) @expression.member @is.receiver
([(unconditional_assignable_selector . (_) @value (index_selector))
  (conditional_assignable_selector . (_) @value (index_selector))]
  @expression.unwrap (#set! unwrap "index"))

; Calls. A label is a null literal beside its argument, so it drops out of their union.

(method_invocation function: (_) @callee (argument_part (type_arguments (_)* @typeArgument)?
  (arguments (_)* @argument))) @expression.call
[(new_expression (named_type) @object (identifier) @name (arguments (_)* @argument))
 (const_object_expression (named_type) @object (identifier) @name (arguments (_)* @argument))
 (redirecting_factory_constructor_signature (named_type) @object (identifier) @name .)
 (constructor_invocation (type_identifier) @object . (type_arguments (_)* @typeArgument) (identifier) @name
   (arguments (_)* @argument))] @expression.call
[(new_expression (named_type) @callee (arguments (_)* @argument))
  (const_object_expression [(named_type) (dot_shorthand)] @callee (arguments (_)* @argument))
 (redirecting_factory_constructor_signature (named_type) @callee .)
 (constructor_invocation (type_identifier) @callee . (arguments (_)* @argument))
   (annotation name: (_) @callee (arguments (_)* @argument))] @expression.call
; Constructors that are called on `this` or `super`, or by an enum's constant.
([(initializer_list_entry (super) @object (identifier) @name (arguments (_)* @argument))
  (redirection (this) @object (identifier) @name (arguments (_)* @argument))]
  @expression.call (#set! unwrap "class"))
[(initializer_list_entry (super) @callee (arguments (_)* @argument))
  (redirection (this) @callee (arguments (_)* @argument))
 (enum_constant (argument_part (arguments (_)* @argument)) @callee)] @expression.new
(enum_constant name: (_) (identifier) @name (arguments (_)* @argument) @object (#set! unwrap "class")) @expression.call
[(argument_part) (arguments)] @expression.self
(named_argument (label) @value (_) @value) @expression.union
(label (identifier) @name) @expression.literal
(named_argument (label (identifier) @is.optional))

; Written types. A nullable one is taken for the plain type.

(named_type (type_identifier) @type . (type_arguments
  [(named_type) (function_type) (record_type) (void_type)]* @typeArgument)) @expression.generic
[(named_type (type_identifier) @type . (nullable_type)? .) (type_bound . (_) @type)
  (record_type_field [(named_type) (function_type) (record_type) (void_type)] @type)] @expression.same
(record_type (record_type_field)* @typeArgument (#set! type "Record")) @expression.tuple

; Values

(null_literal) @expression.literal
((string_literal) @expression.literal (#set! type "String"))
([(decimal_integer_literal) (hex_integer_literal)] @expression.literal (#set! type "int"))
((decimal_floating_point_literal) @expression.literal (#set! type "double"))
([(true) (false) (type_test_expression) (equality_expression) (relational_expression) (logical_and_expression)
  (logical_or_expression)] @expression.literal (#set! type "bool"))
(list_literal (type_arguments . (_) @typeArgument) (#set! type "List")) @expression.literal
(list_literal (const_builtin)? (_)* @argument (#set! type "List")) @expression.tuple
(set_or_map_literal (type_arguments [(named_type) (function_type) (record_type) (void_type)] @typeArgument
  [(named_type) (function_type) (record_type) (void_type)] @typeArgument) (#set! type "Map")) @expression.literal
(set_or_map_literal (type_arguments . (_) @typeArgument) (#set! type "Set")) @expression.literal
((record_literal (record_field)+ @argument) @expression.tuple @_text (#not-match? @_text ":") (#set! type "Record"))

[(parenthesized_expression (_) @value) (argument (_) @value) (record_field (_) @value .)
  (null_assertion_expression . (_) @value)
 (unary_expression . (await_expression) @value) (assignable_expression . (_) @value .)
 (switch_expression_case "=>" . (_) @value)] @expression.same
[(cascade_expression target: (_) @value) (assignment_expression right: (_) @value)] @expression.typeOf
(generic_instantiation . (_) @value (type_arguments (_)* @typeArgument)) @expression.generic
(await_expression (_) @value (#set! unwrap "await")) @expression.unwrap
(type_cast_expression (type_cast (as_operator) . (_) @type)) @expression.cast
[(conditional_expression consequence: (_) @value alternative: (_) @value) (if_null_expression (_)+ @value)
 (switch_expression (switch_expression_case)+ @value)] @expression.union
(throw_expression) @expression.literal
