(program) @is.caseless

; Namespaces and imports

(namespace_definition name: (_)? @name body: (_) @body) @definition.namespace
(namespace_definition name: (_) @name !body) @definition.package @is.hidden

; As in Python, the namespace is the module, and the last segment is what is taken from it.
(namespace_use_declaration
  (namespace_name) @source
  (namespace_use_group (namespace_use_clause . [(name) (qualified_name)] @path alias: (_)? @name) @definition.import))
(namespace_use_clause (qualified_name (namespace_name) @source (name) @path) alias: (_)? @name) @definition.import
(namespace_use_clause (qualified_name (name) @path) alias: (_)? @name) @definition.import
(namespace_use_clause . (name) @path alias: (_)? @name) @definition.import
; Classes, functions and constants are imported apart.
[(namespace_use_clause "function") @is.static
 (namespace_use_declaration "function" (namespace_use_group (namespace_use_clause) @is.static))]
[(namespace_use_clause "const") @is.constant
 (namespace_use_declaration "const" (namespace_use_group (namespace_use_clause) @is.constant))]

; The rules read the path from the text. One that other calls compute stays code, so that those calls are seen.
([(require_expression (_) @source) (require_once_expression (_) @source) (include_expression (_) @source)
  (include_once_expression (_) @source)] @import
  (#match? @source "^(?:[^(]|(?:^|\\W|(?i:dirname|realpath)\\s*)\\()*$") (#set! form "file"))

; Types

(class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(trait_declaration name: (_) @name body: (_) @body) @definition.trait
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(anonymous_class body: (_) @body) @definition.class

(base_clause (_) @supertype.extends)
(class_interface_clause (_) @supertype.implements)
(use_declaration [(name) (qualified_name) (relative_name)] @supertype.use)
; `A::f insteadof B` and `f as g` give a trait's method a name in the class.
(use_instead_of_clause . (class_constant_access_expression (name) @name .) @value @is.called) @definition.alias
  @is.hidden
(use_instead_of_clause (name) @is.type)
(use_as_clause . (_) @value (name) @name) @definition.alias
(use_as_clause . (_) @is.called @is.override)

; Functions

(method_declaration name: (_) @name return_type: (_)? @returns body: (_) @body (#match? @name "^(?i)__construct$"))
  @definition.constructor
(method_declaration name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.function
(method_declaration name: (_) @name return_type: (_)? @returns ";" @body) @definition.function @is.declaration
(function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.function
[(anonymous_function return_type: (_)? @returns body: (_) @body) (arrow_function return_type: (_)? @returns)]
  @definition.function
(arrow_function body: (_) @return)
(return_statement (_) @return)
(property_hook) @scope
(property_hook (name) @ignore)

; Variables. A name is kept without its `$`, and `hoisted` tells it from a constant's.

(variable_name (name) @is.hoisted)
(variable_name (name) @ignore (#eq? @ignore "this"))
(variable_name (name) @name) @pattern
(by_ref (_) @name) @pattern
(list_literal [(variable_name) (list_literal) (by_ref) ","]+ @item) @pattern

(simple_parameter type: (_)? @type name: (_) @name default_value: (_) @value) @definition.parameter @is.optional
(simple_parameter type: (_)? @type name: (_) @name) @definition.parameter
(variadic_parameter type: (_)? @type name: (_) @name (#set! wrap "__array")) @definition.parameter @is.variadic
(property_promotion_parameter type: (_)? @type name: (_) @name) @definition.parameter
(property_promotion_parameter type: (_)? @type name: (_) @name (#set! scope "type") (#set! form "also"))
  @definition.field

(property_declaration
  type: (_)? @type (property_element name: (_) @name default_value: (_)? @value)) @definition.field
(const_declaration (const_element . (name) @name (_) @value)) @definition.constant
(enum_case name: (_) @name (#set! form "case")) @definition.constant
(function_call_expression
  function: (name) @_function
  arguments: (arguments . (argument [(string . (string_content) @name .) (encapsed_string . (string_content) @name .)]))
  (#eq? @_function "define") (#set! scope "file") (#set! form "define")) @definition.constant

([(assignment_expression left: [(variable_name) (list_literal)] @name right: (_) @value)
  (reference_assignment_expression left: (variable_name) @name right: (_) @value)
  (augmented_assignment_expression left: (variable_name) @name "??=" right: (_) @value)] @definition.variable
  (#set! scope "existing"))
([(assignment_expression left: (member_access_expression object: (_) @_this name: (name)) @name right: (_) @value)
  (augmented_assignment_expression left: (member_access_expression object: (_) @_this name: (name)) @name "??="
    right: (_) @value)]
  @definition.variable (#eq? @_this "$this"))
(foreach_statement
  . (_) @value . [(variable_name) (by_ref) (list_literal)] @name @definition.variable
  (#set! unwrap "element") (#set! scope "existing"))
(foreach_statement
  . (_) @value . (pair (_) @name @definition.variable .) (#set! unwrap "element") (#set! scope "existing"))
(foreach_statement . (_) . (pair . (_) @name @definition.variable) (#set! scope "existing"))
(catch_clause type: (_) @type name: (_) @name @definition.variable (#set! scope "existing"))
(static_variable_declaration name: (_) @name) @definition.variable
(global_declaration (variable_name) @name @definition.variable)
[(assignment_expression left: [(member_access_expression) (scoped_property_access_expression)] @is.written)
 (augmented_assignment_expression left: (_) @is.written) (update_expression argument: (_) @is.written)]

[(if_statement body: (_) @branch) (while_statement body: (_) @branch) (for_statement body: (_) @branch)
 (try_statement body: (_) @branch) (binary_expression operator: ["&&" "||" "??" "and" "or"] right: (_) @branch)
 (conditional_expression . (_) (_) @branch)]
[(else_clause) (else_if_clause) (foreach_statement) (catch_clause) (case_statement) (default_statement)
 (match_conditional_expression) (match_default_expression) (augmented_assignment_expression)] @branch

; Modifiers and comments. `private(set)` leaves a property readable.

([(method_declaration (visibility_modifier) @_is) (property_declaration (visibility_modifier) @_is)
  (const_declaration (visibility_modifier) @_is) (property_promotion_parameter (visibility_modifier) @_is)] @is.private
  (#match? @_is "^(?i)private$"))
([(method_declaration (visibility_modifier) @_is) (property_declaration (visibility_modifier) @_is)
  (const_declaration (visibility_modifier) @_is) (property_promotion_parameter (visibility_modifier) @_is)]
    @is.protected
  (#match? @_is "^(?i)protected$"))
[(method_declaration (static_modifier)) (property_declaration (static_modifier))] @is.static
[(class_declaration (abstract_modifier)) (method_declaration (abstract_modifier))] @is.abstract
[(class_declaration (attribute_list)) (interface_declaration (attribute_list)) (trait_declaration (attribute_list))
 (enum_declaration (attribute_list)) (method_declaration (attribute_list)) (function_definition (attribute_list))
 (property_declaration (attribute_list)) (const_declaration (attribute_list))] @is.decorated
(method_declaration (attribute_list) @_list (#match? @_list "[\\[,]\\s*\\\\?Override\\b")) @is.override
(attribute_list) @decorator
((comment) @comment.typed @source (#match? @source "^/\\*(?s:.*)@(?:var\\s[^\\n]*\\$|method\\s|property|use\\s)"))
((comment) @comment.typed (#match? @comment.typed "^/\\*\\*(?s:.*)@"))
(comment) @comment

; Names. That of a namespace ends in a backslash, and `exported` marks one that starts with one.

[(argument name: (_) @ignore) (goto_statement (name) @ignore) (named_label_statement (name) @ignore)]
(declare_directive) @ignore
(qualified_name "\\" (namespace_name) @is.exported)
(namespace_name (name) @ignore)
(attribute . (_) @is.type)
(binary_expression operator: "instanceof" right: [(name) (qualified_name) (relative_name)] @is.type)
[(scoped_call_expression scope: [(name) (qualified_name) (relative_name)] @is.type)
 (scoped_property_access_expression scope: [(name) (qualified_name) (relative_name)] @is.type)
 (class_constant_access_expression . [(name) (qualified_name) (relative_name)] @is.type)]

((variable_name) @expression.self @_name (#eq? @_name "$this"))
(variable_name (name) @value) @expression.same
(relative_scope "parent" @type) @expression.super
("parent" @expression.name (#set! name "parent"))
([(relative_scope) (named_type)] @expression.self @_name (#match? @_name "^(?i)static$"))
([(relative_scope) (named_type)] @expression.self @_name (#match? @_name "^(?i)self$") (#set! form "exact"))
(named_type (name) @ignore (#match? @ignore "^(?i)(?:self|static)$"))
(name) @expression.name
((namespace_name) @expression.name (#set! suffix "\\"))
(qualified_name (namespace_name) @object (name) @name) @expression.member
(qualified_name (name) @name) @expression.name @is.exported
(relative_name (namespace_name) @object @is.internal (name) @name) @expression.member
(relative_name (name) @name) @expression.name @is.internal

[(member_access_expression object: (_) @object name: (name) @name)
 (nullsafe_member_access_expression object: (_) @object name: (name) @name)
 (scoped_property_access_expression scope: (_) @object name: (variable_name (name) @name))] @expression.member
(class_constant_access_expression . (_) @value (name) @_name (#match? @_name "^(?i)class$")) @expression.same
(class_constant_access_expression . (_) (name) @ignore (#match? @ignore "^(?i)class$"))
(class_constant_access_expression . (_) @object (name) @name) @expression.member

; Calls. `f(...)` only names its function, and `($this->f)()` calls a property's value.

[(member_call_expression object: (_) @object name: (name) @name arguments: (arguments (variadic_placeholder)))
 (scoped_call_expression scope: (_) @object name: (name) @name arguments: (arguments (variadic_placeholder)))]
  @expression.member @is.called
(function_call_expression function: (_) @value @is.called arguments: (arguments (variadic_placeholder)))
  @expression.same
[(member_call_expression object: (_) @object name: (name) @name arguments: (arguments (_)* @argument))
 (nullsafe_member_call_expression object: (_) @object name: (name) @name arguments: (arguments (_)* @argument))
 (scoped_call_expression scope: (_) @object name: (name) @name arguments: (arguments (_)* @argument))
 (function_call_expression function: (_) @callee arguments: (arguments (_)* @argument))] @expression.call
(object_creation_expression (anonymous_class) @callee) @expression.new
(object_creation_expression
  . [(name) (qualified_name) (relative_name)] @type (arguments (_)* @argument)?) @expression.new
(object_creation_expression . (_) @callee (arguments (_)* @argument)?) @expression.new
(argument (variadic_unpacking)) @expression.spread
(argument (_) @value .) @expression.same

; Written types. One that names no class gives no expression, so that a doc comment's type takes its place.

[(named_type (_) @type) (optional_type (_) @type)] @expression.same
[(union_type (_)+ @type) (disjunctive_normal_form_type (_)+ @type) (type_list (_)+ @type)] @expression.union
(intersection_type (_)+ @type) @expression.intersection
([(union_type (primitive_type) @ignore) (disjunctive_normal_form_type (primitive_type) @ignore)]
  (#not-match? @ignore "^(?i)(?:mixed|object|callable|iterable|array)$"))

; Values. Only objects have members, so to the resolver every scalar is null.

(integer) @expression.literal @name
[(null) (boolean) (float) (string) (encapsed_string) (heredoc) (nowdoc) (throw_expression) (unary_op_expression)]
  @expression.literal
(array_creation_expression (array_element_initializer)* @argument (#set! type "__array")) @expression.tuple
(array_element_initializer (variadic_unpacking (_) @value) (#set! unwrap "element")) @expression.unwrap
[(array_element_initializer (_) @value .) (clone_expression (_) @value) (error_suppression_expression (_) @value)
 (assignment_expression right: (_) @value) (match_expression body: (_) @value)
 (match_conditional_expression return_expression: (_) @value) (match_default_expression return_expression: (_) @value)]
  @expression.same
(parenthesized_expression [(member_access_expression) (scoped_property_access_expression)] @value) @expression.typeOf
(parenthesized_expression (_) @value) @expression.same
(subscript_expression . (_) @value (_)? @argument (#set! unwrap "item")) @expression.unwrap
[(conditional_expression body: (_) @value alternative: (_) @value)
 (conditional_expression condition: (_) @value alternative: (_) @value)
 (binary_expression left: (_) @value "??" right: (_) @value)
 (augmented_assignment_expression left: (_) @value "??=" right: (_) @value) (match_block (_)+ @value)] @expression.union
(binary_expression left: (_) @value "+") @expression.same
(binary_expression) @expression.literal

; Narrowing

(if_statement condition: (_) @condition body: (_) @then alternative: (_)* @else)
(if_statement
  condition: (_) @condition
  body: [(compound_statement
           [(return_statement) (continue_statement) (break_statement) (expression_statement (throw_expression))] .)
         (return_statement) (continue_statement) (break_statement) (expression_statement (throw_expression))]) @after
[(else_if_clause condition: (_) @condition body: (_) @then) (while_statement condition: (_) @condition body: (_) @then)
 (conditional_expression condition: (_) @condition body: (_)? @then alternative: (_) @else)
 (binary_expression left: (_) @condition ["&&" "and"] right: (_) @then)
 (binary_expression left: (_) @condition ["||" "or"] right: (_) @else)
 (match_conditional_expression (match_condition_list . (_) @condition .) return_expression: (_) @then)]
(case_statement value: (_) @condition) @then
(expression_statement
  (function_call_expression function: (_) @_name arguments: (arguments . (argument (_) @condition)))
  (#match? @_name "^\\\\?assert$")) @rest
(binary_expression left: (_) @tested "instanceof" right: [(name) (qualified_name)] @type
  (#match? @tested "^\\$this$|->|::")) @guard
(binary_expression
  left: [(variable_name (name) @tested) (parenthesized_expression
    (assignment_expression left: (variable_name (name) @tested)))]
  "instanceof" right: [(name) (qualified_name)] @type) @guard
(binary_expression left: (_) @and ["&&" "and"] right: (_) @and) @guard
(binary_expression left: (_) @or ["||" "or"] right: (_) @or) @guard
(unary_op_expression "!" argument: (_) @not) @guard
(parenthesized_expression (_) @inner) @guard
