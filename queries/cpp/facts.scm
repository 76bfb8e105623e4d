; Functions

; In a function, `Lock guard(mutex);` is a variable although it reads as a prototype.
(compound_statement
  (declaration
    type: [(type_identifier) (qualified_identifier) (template_type) (placeholder_type_specifier)] @type
    declarator: (function_declarator declarator: (identifier) parameters: (parameter_list (_))) @name) @definition.variable)

(field_declaration_list
  (function_definition
    !type
    declarator: (function_declarator declarator: (identifier)) @name
    [(field_initializer_list) (compound_statement) (try_statement)]? @body) @definition.constructor)

; `TEST_F(Fixture, Name) { }`: a macro heads the function, whose body sees the members of the class named first.
((function_definition
  !type
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list
      . (parameter_declaration type: (type_identifier) @owner !declarator)
      . (parameter_declaration type: (type_identifier) @name !declarator) .))
  . body: (_) @body) @definition.function @is.decorated
  (#match? @_macro "^[A-Z][A-Z0-9_]{2,}$")
  (#set! form "generated"))
((function_definition
  !type
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list . (parameter_declaration type: (type_identifier) @name !declarator)?))
  . body: (_) @body) @definition.function @is.decorated
  (#match? @_macro "^[A-Z][A-Z0-9_]{2,}$")
  (#set! form "generated"))

((function_definition
  !type
  declarator: (function_declarator declarator: (_) @_name) @name
  [(field_initializer_list) (compound_statement) (try_statement)]? @body) @definition.constructor
  (#not-match? @_name "~|\\boperator\\b|^[A-Z][A-Z0-9_]{2,}$"))
((declaration !type declarator: (function_declarator declarator: (identifier)) @name @definition.constructor @is.declaration))

(friend_declaration
  (function_definition type: (_)? @returns declarator: (_) @name body: (_)? @body) @definition.function
  (#set! scope "outer"))
; A friend's prototype declares no member.
(friend_declaration (declaration) @is.hidden)

([(declaration
    type: (_)? @returns
    declarator: [
      (function_declarator declarator: [(operator_name) (destructor_name) (qualified_identifier) (template_function)])
      (pointer_declarator declarator: (function_declarator declarator: [(operator_name) (qualified_identifier)]))
      (reference_declarator (function_declarator declarator: [(identifier) (operator_name) (qualified_identifier)]))
      (pointer_declarator declarator: (reference_declarator (function_declarator)))
      (operator_cast)
    ] @name @definition.function @is.declaration)
  (field_declaration
    type: (_)? @returns
    declarator: [
      (function_declarator declarator: [(field_identifier) (operator_name) (template_method) (parenthesized_declarator (field_identifier))])
      (pointer_declarator
        declarator: [
          (function_declarator declarator: [(field_identifier) (operator_name)])
          (pointer_declarator declarator: (function_declarator declarator: (field_identifier)))
          (reference_declarator (function_declarator))])
      (reference_declarator (function_declarator declarator: [(field_identifier) (identifier) (operator_name)]))
      (attributed_declarator
        [(function_declarator declarator: (field_identifier))
         (pointer_declarator declarator: (function_declarator declarator: (field_identifier)))
         (reference_declarator (function_declarator))])
    ] @name @definition.function @is.declaration)])

(lambda_expression
  declarator: (abstract_function_declarator (trailing_return_type (_) @returns))?
  body: (_) @body) @definition.function @is.closure
(lambda_capture_initializer left: (_) @name right: (_) @value) @definition.variable
(return_statement (_) @return)

(optional_parameter_declaration) @is.optional
(parameter_list (optional_parameter_declaration type: (_) @type declarator: (_)? @name) @definition.parameter)
(parameter_list (variadic_parameter_declaration declarator: (_) @name) @definition.parameter @is.variadic)
(parameter_list "..." @definition.parameter @is.variadic)
(type_descriptor declarator: (abstract_function_declarator) @scope)

(function_declarator (virtual_specifier)) @is.override
(function_declarator (type_qualifier "const")) @is.constant
(field_declaration declarator: [(function_declarator) (pointer_declarator declarator: (function_declarator)) (reference_declarator)] @is.abstract default_value: (number_literal))
(function_definition (pure_virtual_clause)) @is.abstract
[(parameter_declaration (type_qualifier "const"))
 (optional_parameter_declaration (type_qualifier "const"))
 (type_descriptor (type_qualifier "const"))] @is.constant
[(declaration (type_qualifier "const") declarator: [(identifier) (init_declarator)] @is.constant)
 (field_declaration
   (type_qualifier "const")
   declarator: [(field_identifier) (pointer_declarator declarator: (field_identifier)) (reference_declarator (field_identifier))] @is.constant)]

; Types and namespaces

(class_specifier name: (_) @name body: (_) @body) @definition.class
(class_specifier !name body: (_) @body) @definition.class
((enum_specifier ["class" "struct"] name: (_) @name body: (_) @body) @definition.enum (#set! form "scoped"))
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @supertype.extends)
(alias_declaration name: (_) @name type: (_) @type) @definition.type
(concept_definition name: (_) @name) @definition.type

(class_specifier body: (field_declaration_list "{" @section.private))
[(struct_specifier body: (field_declaration_list "{" @section.public))
 (union_specifier body: (field_declaration_list "{" @section.public))]
(field_declaration_list (access_specifier "private") @section.private)
(field_declaration_list (access_specifier "protected") @section.protected)
(field_declaration_list (access_specifier) @section.public (#not-any-of? @section.public "private" "protected"))

((namespace_definition "inline" name: (namespace_identifier) @name body: (_) @body) @definition.namespace (#set! form "inline"))
(namespace_definition name: (_)? @name body: (_) @body) @definition.namespace
; `namespace a::b::c` also opens `a` and `a::b`.
(namespace_definition
  name: [
    (nested_namespace_specifier . (namespace_identifier) @name @definition.namespace)
    (nested_namespace_specifier (nested_namespace_specifier . (namespace_identifier) @name @definition.namespace))
    (nested_namespace_specifier
      (nested_namespace_specifier (nested_namespace_specifier . (namespace_identifier) @name @definition.namespace)))]
  (#set! scope "outer"))
(namespace_alias_definition name: (_) @name . (_) @value) @definition.alias
((using_declaration ["namespace" "enum"] (_) @value) @definition.wildcard (#set! name "*") (#set! form "implied"))
((using_declaration
  [(qualified_identifier name: [(identifier) (operator_name)] @name)
   (qualified_identifier name: (qualified_identifier name: [(identifier) (operator_name)] @name))
   (qualified_identifier name: (qualified_identifier name: (qualified_identifier name: (identifier) @name)))
   (qualified_identifier
     name: (qualified_identifier name: (qualified_identifier name: (qualified_identifier name: (identifier) @name))))
  ] @value) @definition.alias
  (#not-match? @definition.alias "^using\\s+(namespace|enum)\\b"))

(template_declaration
  [(function_definition) (declaration) (class_specifier) (struct_specifier) (union_specifier) (alias_declaration)
   (concept_definition) (friend_declaration)] @inner) @wrapper.scope
(template_declaration (template_declaration)) @scope
(friend_declaration [(function_definition) (declaration)] @inner) @wrapper
(linkage_specification body: [(function_definition) (declaration)] @inner) @wrapper
[(type_parameter_declaration (type_identifier)? @name)
 (variadic_type_parameter_declaration (type_identifier)? @name)
 (optional_type_parameter_declaration name: (_)? @name default_type: (_) @value)] @definition.typeParameter
(template_parameter_list
  [(parameter_declaration declarator: (_)? @name) (optional_parameter_declaration declarator: (_)? @name)] @definition.typeParameter)

; Variables and declarators

(declaration type: (_) @type declarator: (_) @name value: (_) @value) @definition.variable
((for_range_loop type: (placeholder_type_specifier) declarator: (_) @name @definition.variable right: (_) @value)
  (#set! unwrap "element"))
(for_range_loop type: (_) @type declarator: (_) @name @definition.variable)
[(for_range_loop) (catch_clause) (requires_expression)] @scope
[(if_statement condition: (condition_clause [(declaration) (init_statement)]))
 (while_statement condition: (condition_clause (declaration)))
 (switch_statement condition: (condition_clause [(declaration) (init_statement)]))] @scope

(function_declarator declarator: (_) @name (trailing_return_type (_) @returns)) @pattern
([(reference_declarator "&&" (_) @name .) (abstract_reference_declarator "&&")] @pattern (#set! form "rvalue"))
[(reference_declarator (_) @name .) (abstract_reference_declarator (_)? @name) (variadic_declarator (_)? @name)] @pattern
(structured_binding_declarator (identifier)+ @item) @pattern
[(qualified_identifier name: (_) @name) (nested_namespace_specifier (_) @name .)] @pattern
([(template_type name: (_) @name) (template_function name: (_) @name) (template_method name: (_) @name)] @pattern
  (#set! form "specialization"))
((operator_cast "operator" @name type: (_) @returns) @pattern (#set! name "operator cast"))

; Expressions

(qualified_identifier scope: (_) @qualifier name: [(dependent_name (_) @inner) (_) @inner])
(qualified_identifier !scope "::" @qualifier name: (_) @inner)
(nested_namespace_specifier . (namespace_identifier) @qualifier . (_) @inner)
("::" @expression.literal (#set! type "__global"))
[(qualified_identifier name: (_) @value)
 (nested_namespace_specifier (_) @value .)
 (dependent_name (_) @value)
 (dependent_type (_) @value)] @expression.same
[(namespace_identifier) (operator_name) (destructor_name)] @expression.name
(class_specifier name: (_) @type !body) @expression.same
(this) @expression.self
(decltype (_) @value) @expression.typeOf
(parameter_pack_expansion) @expression.spread
((raw_string_literal) @expression.literal (#set! type "__string"))
((initializer_list) @expression.literal (#set! type "__braces"))

((call_expression function: (template_function name: (identifier) @_name arguments: (template_argument_list . (_) @type)))
  @expression.cast
  (#any-of? @_name "static_cast" "dynamic_cast" "reinterpret_cast" "const_cast"))
((template_function name: (identifier) @ignore) (#any-of? @ignore "static_cast" "dynamic_cast" "reinterpret_cast" "const_cast"))
(call_expression function: (primitive_type) @type) @expression.cast
[(template_type name: (_) @type arguments: (template_argument_list (_)* @typeArgument))
 (template_function name: (_) @value arguments: (template_argument_list (_)* @typeArgument))] @expression.generic

(call_expression
  function: (field_expression
    argument: (_) @object
    "."
    field: [(template_method name: (_) @name arguments: (template_argument_list (_)* @typeArgument))
            (dependent_name (template_method name: (_) @name arguments: (template_argument_list (_)* @typeArgument)))])
  arguments: (argument_list (_)* @argument)) @expression.call
((call_expression
  function: (field_expression
    argument: (_) @object
    field: [(template_method name: (_) @name arguments: (template_argument_list (_)* @typeArgument))
            (dependent_name (template_method name: (_) @name arguments: (template_argument_list (_)* @typeArgument)))])
  arguments: (argument_list (_)* @argument)) @expression.call
  (#set! unwrap "arrow"))
(field_expression argument: (_) @object "." field: (destructor_name) @name) @expression.member
((field_expression argument: (_) @object field: (destructor_name) @name) @expression.member (#set! unwrap "arrow"))
(field_expression field: (qualified_identifier) @value) @expression.same

; Ways to run a constructor

((new_expression type: (_) @type arguments: [(argument_list (_)* @argument) (initializer_list (_)* @argument)]?) @expression.new
  (#set! form "heap"))
(compound_literal_expression
  type: [(type_identifier) (qualified_identifier) (template_type)] @type
  value: (initializer_list (_)* @argument)) @expression.new
((field_initializer . (template_method name: (_) @callee @is.written) [(argument_list (_)* @argument) (initializer_list (_)* @argument)])
  @expression.new (#set! form "initializer"))
((field_initializer . (_) @callee @is.written [(argument_list (_)* @argument) (initializer_list (_)* @argument)])
  @expression.new (#set! form "initializer"))
((declaration
  type: [(type_identifier) (qualified_identifier) (template_type)] @type
  declarator: (init_declarator declarator: (identifier) value: [(argument_list (_)* @argument) (initializer_list (_)* @argument)]))
  @expression.new (#set! form "declaration"))
((declaration
  type: [(type_identifier) (qualified_identifier) (template_type)] @type
  declarator: (function_declarator declarator: (identifier) parameters: (parameter_list (_)+ @argument)) @_declarator)
  @expression.new (#set! form "declarator")
  (#match? @_declarator "^\\w+\\s*\\(\\s*[\\w:]+(\\([\\w:]*\\)|\\[\\w+\\])?(,\\s*[\\w:]+(\\([\\w:]*\\)|\\[\\w+\\])?)*\\s*\\)$"))
(parameter_declaration
  type: [(type_identifier) (qualified_identifier)] @callee
  declarator: (abstract_function_declarator !declarator parameters: (parameter_list (_)* @argument))) @expression.call
(parameter_declaration type: (_) @value !declarator) @expression.same

; inherits: c-family
