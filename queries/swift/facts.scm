; Imports

(import_declaration ["typealias" "struct" "class" "enum" "protocol" "let" "var" "func"]
  (identifier . (simple_identifier) @source (simple_identifier) @path .)) @definition.import
(import_declaration (modifiers) @_how (identifier . (simple_identifier) @source .)
  (#match? @_how "@testable") (#set! name "*") (#set! form "testable")) @definition.wildcard
(import_declaration "import" (identifier) @source @_module (#not-match? @_module "\\.")
  (#set! name "*")) @definition.wildcard
((import_declaration (identifier) @source) @import @_whole (#match? @_whole "import\\s+\\w+\\."))
((import_declaration (modifiers) @_how) @is.exported (#match? @_how "@_exported"))

; Types

(class_declaration declaration_kind: "extension" . (_) @owner @is.type body: (_) @body) @definition.extension
(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @definition.struct
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @definition.enum
(class_declaration name: (_) @name body: (_) @body) @definition.class
(protocol_declaration name: (_) @name body: (_) @body) @definition.interface
(typealias_declaration "typealias" . (type_identifier) @name "=" (_) @type .) @definition.type
(associatedtype_declaration "associatedtype" . (type_identifier) @name . (user_type)? @type) @definition.type @is.declaration
(type_parameter (type_identifier) @name (_)? @type) @definition.typeParameter
(type_parameter (type_parameter_pack (user_type (type_identifier) @name))) @definition.typeParameter
; A `where` clause adds a bound to a name.
(inheritance_constraint (identifier . (simple_identifier) @name .) ":" (_) @type .) @definition.typeParameter
(equality_constraint (identifier . (simple_identifier) @name .) (_) @type .) @definition.typeParameter
; A case's value is the tuple of what it holds.
(enum_entry name: (_) @name . data_contents: (_)? @value (#set! form "case")) @definition.constant @is.static @is.public

; Only the first after a class's colon can be a class. An enum's raw type is no supertype.
(class_declaration declaration_kind: "class" ":" . (inheritance_specifier (user_type) @supertype.either))
(class_declaration declaration_kind: "class" (inheritance_specifier) . (inheritance_specifier
  (user_type) @supertype.implements))
(class_declaration declaration_kind: "class" (attribute) . (inheritance_specifier (user_type) @supertype.implements))
(class_declaration declaration_kind: ["struct" "enum" "actor" "extension"]
  (inheritance_specifier (user_type) @supertype.implements)
  (#not-match? @supertype.implements "^(String|Character|U?Int\\d*|Double|Float)$"))
(protocol_declaration (inheritance_specifier (user_type) @supertype.extends))

; Functions

(function_declaration "func" . _ @name "->" (type_modifiers)? . (_) @returns body: (_) @body) @definition.function
(function_declaration "func" . _ @name body: (_) @body) @definition.function
(protocol_function_declaration "func" . _ @name "->" (type_modifiers)? . (_) @returns) @definition.function
(protocol_function_declaration "func" . _ @name) @definition.function
(protocol_function_declaration) @is.declaration @is.abstract
(init_declaration "init" @name body: (_) @body) @definition.constructor
(init_declaration "init" @name) @definition.constructor @is.declaration
(deinit_declaration "deinit" @name body: (_) @body) @definition.function
(subscript_declaration "subscript" @name "->" . (_) @returns (computed_property) @body) @definition.function
(macro_declaration (simple_identifier) @name) @definition.macro
(lambda_literal type: (lambda_function_type "->" (_) @returns .)) @definition.function @is.closure
(lambda_literal) @definition.function @is.closure
(lambda_literal (statements . (_) @return .))
(control_transfer_statement "return" result: (_) @return)
(function_type "->" (_) @returns .) @definition.function @is.closure

; A parameter's label is read from its text.
(parameter (simple_identifier) @name . ":" (_) @type . "..." (#set! wrap "Array")) @definition.parameter @is.variadic
(parameter (simple_identifier) @name . ":" (_) @type .) @definition.parameter
(parameter external_name: (_) @ignore)
[(function_declaration (parameter) @is.optional . "=") (init_declaration (parameter) @is.optional . "=")
 (subscript_declaration (parameter) @is.optional . "=")]
(lambda_parameter (simple_identifier) @name . ":" (_) @type .) @definition.parameter
(lambda_parameter (simple_identifier) @name .) @definition.parameter
(function_type params: (tuple_type (tuple_type_item (_) @type .) @definition.parameter))

; Variables

(property_declaration
  (pattern) @name . (type_annotation) @returns . (computed_property) @body) @definition.property
(protocol_property_declaration
  (pattern) @name (type_annotation)? @returns (protocol_property_requirements) @body)
  @definition.property @is.declaration @is.abstract
(property_declaration (pattern) @name . (type_annotation)? @type . value: (_)? @value
  !computed_value) @definition.variable
(property_declaration (value_binding_pattern "let")) @is.constant
(capture_list_item (simple_identifier) @name value: (_) @value) @definition.variable
(for_statement item: (_) @name (type_annotation)? @type collection: (_) @value
  (#set! unwrap "element")) @definition.variable
(catch_block error: (_) @name) @definition.variable
(catch_block !error (catch_keyword) @definition.variable (#set! name "error"))
; An accessor's new or old value has the property's type.
(property_declaration
  (type_annotation)? @type
  [(computed_property (computed_setter (simple_identifier) @name @definition.variable))
   (willset_didset_block (_ (simple_identifier) @name @definition.variable))])
(property_declaration
  (type_annotation)? @type
  [(computed_property (computed_setter) @definition.variable @is.hoisted)
   (willset_didset_block (willset_clause) @definition.variable @is.hoisted)]
  (#set! name "newValue"))
(property_declaration
  (type_annotation)? @type (willset_didset_block (didset_clause) @definition.variable @is.hoisted)
    (#set! name "oldValue"))

[(if_statement (value_binding_pattern) . (simple_identifier) @name . (type_annotation)? @type . "=" . (_) @value)
 (guard_statement (value_binding_pattern) . (simple_identifier) @name . (type_annotation)? @type . "=" . (_) @value)
 (while_statement (value_binding_pattern) . (simple_identifier) @name . (type_annotation)? @type . "=" . (_) @value)
 (if_statement (pattern) @name . "=" . (_) @value)
 (guard_statement (pattern) @name . "=" . (_) @value)
 (while_statement (pattern) @name . "=" . (_) @value)] @definition.variable
; Those of an `if` end here.
(if_statement (else) @definition.variable (#set! name "else"))
; The parts of `if let (a, b) = c`.
[(if_statement "(" (pattern) @name @definition.variable) (guard_statement "(" (pattern) @name @definition.variable)
 (while_statement "(" (pattern) @name @definition.variable)]
(switch_statement
  expr: (_) @value
  (switch_entry (switch_pattern (pattern) @name @definition.variable))
  (#match? @name "\\b(let|var)\\b"))

(pattern (pattern) @name "as" (_) @type .) @pattern
(pattern "." (pattern)+ @item (#set! unwrap "payload")) @pattern @argument
(pattern ".") @pattern
(pattern (pattern)+ @item) @pattern
(pattern (simple_identifier) @name) @pattern
(pattern) @pattern
(pattern (simple_identifier) @ignore . ":")

; `.red` is a member of the type that is expected there. Where a sibling tells that type, the variable "." has it.
([(switch_statement expr: (_) @value (switch_entry (switch_pattern (pattern "." @definition.variable))))
  (if_statement (pattern "." @definition.variable) . "=" . (_) @value)
  (guard_statement (pattern "." @definition.variable) . "=" . (_) @value)]
  (#set! name "."))
([(equality_expression lhs: (_) @value rhs: (prefix_expression "." @definition.variable))
  (nil_coalescing_expression value: (_) @value if_nil: (prefix_expression "." @definition.variable))
  (assignment target: (_) @value result: (prefix_expression "." @definition.variable))
  (assignment target: (_) @value result: (call_expression . (prefix_expression "." @definition.variable)))
  (property_declaration (type_annotation) @type . value: (prefix_expression "." @definition.variable))
  (property_declaration (type_annotation) @type . value: (call_expression . (prefix_expression "." @definition.variable)))
  (function_declaration (parameter (_) @type .) . default_value: (prefix_expression "." @definition.variable))
  (init_declaration (parameter (_) @type .) . default_value: (prefix_expression "." @definition.variable))]
  (#set! name "."))
([(control_transfer_statement "return" (prefix_expression "." @definition.variable))
  (control_transfer_statement "return" (call_expression . (prefix_expression "." @definition.variable)))]
  (#set! name ".") (#set! form "returned"))
[(prefix_expression "." @scope) (pattern "." @scope)]

[(statements) (if_statement) (for_statement) (while_statement) (switch_entry) (catch_block) (computed_setter)
 (willset_clause) (didset_clause)] @scope

; Modifiers and comments

([(class_declaration (modifiers (_) @_m)) (protocol_declaration (modifiers (_) @_m))
  (function_declaration (modifiers (_) @_m)) (init_declaration (modifiers (_) @_m))
  (subscript_declaration (modifiers (_) @_m)) (property_declaration (modifiers (_) @_m))
  (typealias_declaration (modifiers (_) @_m))] @is.public (#match? @_m "^(public|open)$"))
([(class_declaration (modifiers (_) @_m)) (protocol_declaration (modifiers (_) @_m))
  (function_declaration (modifiers (_) @_m)) (init_declaration (modifiers (_) @_m))
  (subscript_declaration (modifiers (_) @_m)) (property_declaration (modifiers (_) @_m))
  (typealias_declaration (modifiers (_) @_m))] @is.private (#match? @_m "^(private|fileprivate)$"))
([(class_declaration (modifiers (_) @_m)) (protocol_declaration (modifiers (_) @_m))
  (function_declaration (modifiers (_) @_m)) (init_declaration (modifiers (_) @_m))
  (subscript_declaration (modifiers (_) @_m)) (property_declaration (modifiers (_) @_m))
  (typealias_declaration (modifiers (_) @_m))] @is.internal (#match? @_m "^(internal|package)$"))
([(function_declaration (modifiers (_) @_m)) (protocol_function_declaration (modifiers (_) @_m))
  (property_declaration (modifiers (_) @_m)) (protocol_property_declaration (modifiers (_) @_m))
  (subscript_declaration (modifiers (_) @_m))] @is.static (#match? @_m "^(static|class)$"))
(function_declaration "class") @is.static
([(function_declaration (modifiers (_) @_m)) (init_declaration (modifiers (_) @_m))
  (property_declaration (modifiers (_) @_m)) (subscript_declaration (modifiers (_) @_m))] @is.override
    (#eq? @_m "override"))
; Any attribute may hand a definition to a framework, but for these.
([(class_declaration (modifiers (attribute) @_m)) (protocol_declaration (modifiers (attribute) @_m))
  (function_declaration (modifiers (attribute) @_m)) (property_declaration (modifiers (attribute) @_m))]
  @is.decorated
  (#not-match? @_m "^@(available|discardableResult|inlinable|inline|usableFromInline|frozen|MainActor|Sendable)\\b"))
[(function_declaration "async") (protocol_function_declaration "async")] @is.async
; An extension's or a protocol's modifier is that of its members.
([(class_declaration (modifiers (_) @_m) "extension" body: (_) @section.public)
  (protocol_declaration (modifiers (_) @_m) body: (_) @section.public)] (#eq? @_m "public"))
(class_declaration (modifiers (_) @_m) "extension" body: (_) @section.private (#match? @_m "^(file)?private$"))
((comment) @comment (#match? @comment "^///"))
((multiline_comment) @comment (#match? @comment "^/\\*\\*"))

; Names

[(availability_condition) (operator_declaration) (precedence_group_declaration)] @ignore
(control_transfer_statement ["break" "continue"] (_) @ignore)
[(tuple_type_item (simple_identifier) @ignore) (enum_type_parameters (simple_identifier) @ignore)
 (tuple_expression (simple_identifier) @ignore . ":") (attribute (simple_identifier) @ignore . ":")
 (call_suffix (simple_identifier) @ignore)]
((attribute (user_type) @_name) @ignore (#match? @_name "^(available|objc|_spi|inline|_specialize)$"))
(assignment target: (directly_assignable_expression (_) @is.written))
(macro_invocation (simple_identifier) @is.called)

(self_expression) @expression.self
(super_expression) @expression.super
((type_identifier) @expression.self @is.type @_name (#eq? @_name "Self"))
((simple_identifier) @expression.self @_name (#eq? @_name "Self") (#set! form "type"))
(simple_identifier) @expression.name
(type_identifier) @expression.name @is.type
(user_type (type_identifier) @qualifier . (type_arguments)? . (type_identifier) @inner)
(navigation_expression target: (_) @value (navigation_suffix (simple_identifier) @_name)
  (#eq? @_name "self")) @expression.same
(navigation_suffix (simple_identifier) @ignore (#eq? @ignore "self"))
(navigation_expression target: (_) @object (navigation_suffix suffix: (_) @name)) @expression.member
(prefix_expression "." @object target: (simple_identifier) @name) @expression.member
(pattern (user_type) @type "." . (simple_identifier) @name) @expression.member
(pattern "." @object . (simple_identifier) @name) @expression.member
("." @expression.typeOf (#set! form "expected"))

; Calls. A label is a null literal beside its argument, so it drops out of their union.

(call_expression . (_) @value (call_suffix (value_arguments "[" (value_argument)? @argument))
  (#set! unwrap "index")) @expression.unwrap
; The grammar gives a bare trailing closure to the whole operation, where it belongs to the last operand.
(call_expression
  . [(_ rhs: (_) @callee) (_ if_nil: (_) @callee) (prefix_expression (bang) target: (_) @callee)]
  (call_suffix (lambda_literal)* @argument)) @expression.call
(call_expression
  . (_) @callee
  (call_suffix (value_arguments (value_argument)* @argument)? (lambda_literal)* @argument)) @expression.call
(constructor_expression
  constructed_type: (_) @type
  (constructor_suffix (value_arguments (value_argument)* @argument)? (lambda_literal)* @argument)) @expression.call
(value_argument name: (_) @value value: _ @value) @expression.union
(value_argument value: _ @value) @expression.same
(value_argument_label) @expression.literal @name
(value_argument_label (simple_identifier) @is.optional)

; Written types. An optional is taken for what it wraps.

(user_type (type_identifier) @type . (type_arguments (_)+ @typeArgument) .) @expression.generic
(user_type (type_identifier) @type .) @expression.same
[(type_annotation (_) @type .) (optional_type (_) @type) (opaque_type (_) @type) (existential_type (_) @type)
 (sending_type (_) @type .) (metatype (_) @type) (tuple_type_item (_) @type .)
   (tuple_type . (_) @type .)] @expression.same
(tuple_type (_)+ @typeArgument (#set! type "Tuple")) @expression.tuple
(enum_type_parameters
  [(user_type) (optional_type) (array_type) (dictionary_type) (tuple_type) (function_type) (existential_type) (metatype)
   (protocol_composition_type)]* @typeArgument
  (#set! type "Tuple")) @expression.tuple
(array_type (_) @typeArgument . (#set! type "Array")) @expression.literal
(dictionary_type . (_) @typeArgument (_) @typeArgument . (#set! type "Dictionary")) @expression.literal
(protocol_composition_type (_)+ @type) @expression.intersection

; Values

"nil" @expression.literal
; Package.swift is read through these.
((line_string_literal) @expression.literal @name (#match? @name "^\"[\\w./+ -]{0,120}\"$") (#set! type "String"))
([(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @expression.literal (#set! type "String"))
([(integer_literal) (hex_literal) (oct_literal) (bin_literal)] @expression.literal (#set! type "Int"))
((real_literal) @expression.literal (#set! type "Double"))
([(boolean_literal) (check_expression) (equality_expression) (comparison_expression) (conjunction_expression)
  (disjunction_expression)] @expression.literal (#set! type "Bool"))
(array_literal element: (_)? @argument (#set! type "Array")) @expression.literal
(dictionary_literal key: (_)? @argument value: (_)? @argument (#set! type "Dictionary")) @expression.literal

[(tuple_expression . (_) @value .) (try_expression expr: (_) @value) (await_expression expr: (_) @value)
 (postfix_expression target: (_) @value) (prefix_expression [(bang) "&" "-"] target: (_) @value)
 (ownership_expression (_) @value) (directly_assignable_expression (_) @value)] @expression.same
(tuple_expression value: (_)+ @argument (#set! type "Tuple")) @expression.tuple
(as_expression (as_operator) (_) @type .) @expression.cast
(nil_coalescing_expression value: (_) @value) @expression.typeOf
(ternary_expression if_true: _ @value if_false: _ @value) @expression.union
