; Packages and imports

(package_clause (package_identifier) @name) @definition.package
(import_spec name: (package_identifier) @name path: (_) @source) @definition.import
(import_spec name: (dot) path: (_) @source (#set! name "*")) @definition.wildcard
(import_spec name: (blank_identifier) path: (_) @source (#set! form "blank")) @import
; The name that this binds is written in the imported package, where the rules look it up.
(import_spec !name path: (_) @source (#set! form "unnamed")) @import

(source_file (comment) @comment.typed @source (#match? @source "^//(go:build| *[+]build)\\s"))
(comment) @comment

; Types

(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body) @definition.struct)
(type_spec name: (_) @name type: (interface_type "{" @body) @definition.interface)
(type_spec type: [(struct_type) (interface_type)] @inner) @wrapper.scope
(type_spec
  name: (_) @name
  type: [(type_identifier) (qualified_type) (generic_type) (pointer_type) (array_type) (slice_type) (map_type)
         (channel_type) (function_type) (parenthesized_type)] @type
  (#set! form "distinct")) @definition.type
(type_alias name: (_) @name type: (_) @type) @definition.type
(struct_type (field_declaration_list . (_))) @definition.struct
(interface_type . (_)) @definition.interface
(type_parameter_declaration name: (identifier)+ @name type: (_) @type) @definition.typeParameter

(field_declaration name: (field_identifier)+ @name type: (_) @type) @definition.field
(field_declaration
  !name
  type: [(type_identifier) @name
         (qualified_type name: (_) @name)
         (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])] @type) @definition.field
(field_declaration !name type: (_) @supertype.embeds)
(interface_type (type_elem . [(type_identifier) (qualified_type) (generic_type)] @supertype.embeds .))
(interface_type
  [(type_elem . (_) . (_)) (type_elem . [(negated_type) (slice_type) (map_type) (pointer_type)] .)] @supertype._terms)

; Functions

(function_declaration name: (_) @name result: (_)? @returns body: (_)? @body) @definition.function
(function_declaration !body) @is.declaration
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [(type_identifier) @owner @is.type
             (generic_type type: (_) @owner @is.type)
             (pointer_type [(type_identifier) @owner @is.type (generic_type type: (_) @owner @is.type)])
             (parenthesized_type) @owner @is.type]))
  name: (_) @name
  result: (_)? @returns
  body: (_)? @body) @definition.method
(method_elem name: (_) @name result: (_)? @returns) @definition.method @is.abstract @is.declaration
(func_literal result: (_)? @returns body: (_) @body) @definition.function
(function_type result: (_)? @returns) @definition.function

(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @name) @definition.parameter @is.receiver))
; In `func (s *Stack[T])`, T is a new name for Stack's own parameter.
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [(generic_type (type_arguments (type_elem (type_identifier) @name @definition.typeParameter)))
             (pointer_type (generic_type (type_arguments (type_elem (type_identifier) @name @definition.typeParameter))))]))
  (#set! form "receiver"))

; In `(a, b T)` each name is a parameter or a result of its own.
[(function_declaration parameters: (parameter_list (parameter_declaration name: (_)* @name type: (_) @type) @definition.parameter))
 (method_declaration parameters: (parameter_list (parameter_declaration name: (_)* @name type: (_) @type) @definition.parameter))
 (method_elem parameters: (parameter_list (parameter_declaration name: (_)* @name type: (_) @type) @definition.parameter))
 (func_literal parameters: (parameter_list (parameter_declaration name: (_)* @name type: (_) @type) @definition.parameter))
 (function_type parameters: (parameter_list (parameter_declaration name: (_)* @name type: (_) @type) @definition.parameter))]
[(function_declaration result: (parameter_list (parameter_declaration name: (_)+ @name type: (_) @type) @definition.variable))
 (method_declaration result: (parameter_list (parameter_declaration name: (_)+ @name type: (_) @type) @definition.variable))
 (method_elem result: (parameter_list (parameter_declaration name: (_)+ @name type: (_) @type) @definition.variable))
 (func_literal result: (parameter_list (parameter_declaration name: (_)+ @name type: (_) @type) @definition.variable))
 (function_type result: (parameter_list (parameter_declaration name: (_)+ @name type: (_) @type) @definition.variable))]
(variadic_parameter_declaration name: (_)? @name type: (_) @type (#set! wrap "go_slice")) @definition.parameter @is.variadic

; Variables

(var_spec name: (identifier)+ @name type: (_) @type value: (_)? @value) @definition.variable
(var_spec . name: (_) @name . value: (_) @value) @definition.variable
(var_spec . (identifier) @item (identifier)+ @item !type value: (_) @value) @definition.variable
; `_ Kind = iota` declares no name, but the constants after it repeat its type.
(const_spec . (identifier) @_name type: (_)? @type value: (_) @value (#eq? @_name "_")) @definition.constant
(const_spec (identifier)+ @name type: (_) @type value: (_) @value) @definition.constant
(const_spec . (identifier) @name . value: (_) @value) @definition.constant
(const_spec . (identifier) @item (identifier)+ @item !type value: (_) @value) @definition.constant
(const_spec (identifier)+ @name !value) @definition.constant

(short_var_declaration left: (_) @name right: (_) @value) @definition.variable
(receive_statement left: (_) @name ":=" right: (_) @value) @definition.variable
(range_clause left: (expression_list (_)+ @item) ":=" right: (_) @value (#set! unwrap "range")) @definition.variable
(type_switch_statement alias: (expression_list (identifier) @name @definition.variable) value: (_) @value)
(type_switch_statement alias: (expression_list (identifier) @tested) (type_case . type: (_) @type . ":") @narrow)
(expression_list . (_) @name .) @pattern
(expression_list (_)+ @item) @pattern

([(expression_list (identifier) @ignore) (var_spec (identifier) @ignore) (const_spec (identifier) @ignore)]
  (#eq? @ignore "_"))
[(assignment_statement left: (expression_list [(identifier) (selector_expression)] @is.written))
 (range_clause left: (expression_list (_) @is.written) "=")
 (receive_statement left: (expression_list (_) @is.written) "=")
 (inc_statement (_) @is.written)
 (dec_statement (_) @is.written)]

; A declaration without parentheses is one with its only item.
(var_declaration (var_spec) @inner) @wrapper
([(const_declaration . (_) @inner .) (type_declaration . (_) @inner .)] @wrapper
  (#not-match? @wrapper "^(const|type)\\s*[(]"))

([(function_declaration name: (_) @is.exported)
  (method_declaration name: (_) @is.exported)
  (method_elem name: (_) @is.exported)
  (field_declaration [(field_identifier) @is.exported])
  (field_declaration
    !name
    type: [(type_identifier) @is.exported
           (qualified_type name: (_) @is.exported)
           (generic_type type: [(type_identifier) @is.exported (qualified_type name: (_) @is.exported)])])
  (source_file
    [(type_declaration (_ name: (_) @is.exported))
     (const_declaration (const_spec (identifier) @is.exported))
     (var_declaration [(var_spec name: (_) @is.exported) (var_spec_list (var_spec name: (_) @is.exported))])])]
  (#match? @is.exported "^\\p{Lu}"))

[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
 (expression_case) (type_case) (default_case) (communication_case)] @scope

; Only a literal's type tells whether a key is a field or a value. So a literal with keys is a nameless object, and a
; key that may be a field is a written name in its scope. A nested literal may leave its type out.

(composite_literal
  type: (_) @type
  body: (literal_value [(keyed_element) (literal_element (literal_value))]+) @definition.object)
(keyed_element key: (literal_element (literal_value (keyed_element)+) @definition.object) (#set! form "key"))
(literal_element (literal_value [(keyed_element) (literal_element (literal_value))]+) @definition.object)
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type) (struct_type)]
  body: (literal_value (keyed_element key: (literal_element (identifier) @is.written))))
(literal_element (literal_value (keyed_element key: (literal_element (identifier) @is.written))))

; Expressions

[(identifier) (type_identifier) (package_identifier)] @expression.name
(selector_expression operand: (_) @object field: (_) @name) @expression.member
(qualified_type package: (_) @object name: (_) @name) @expression.member
(call_expression
  function: (_) @callee
  type_arguments: (type_arguments (_)+ @typeArgument)?
  arguments: (argument_list (_)* @argument)) @expression.call
; `F[T](x)` and `handlers[i](x)` parse as conversions. The rules tell them apart.
(type_conversion_expression type: [(generic_type) (type_identifier) (qualified_type)] @callee operand: (_) @argument) @expression.call
; So does `*New[T](x)`. A conversion to a pointer has parentheses around its type.
(type_conversion_expression type: (pointer_type (generic_type) @callee) operand: (_) @argument) @expression.call
[(type_conversion_expression type: (_) @type) (type_assertion_expression type: (_) @type) (composite_literal type: (_) @type)] @expression.cast
(type_instantiation_expression type: (_) @value (_)+ @typeArgument) @expression.generic
(variadic_argument (_) @value) @expression.spread

(index_expression operand: (_) @value index: (_) @argument (#set! unwrap "index")) @expression.unwrap
(unary_expression operator: "<-" operand: (_) @value (#set! unwrap "element")) @expression.unwrap
(binary_expression operator: ["==" "!=" "<" "<=" ">" ">=" "&&" "||"] (#set! type "bool")) @expression.literal
; A variable that holds a function literal stays a variable, which may be given another.
(expression_list . (func_literal) @value .) @expression.typeOf
[(unary_expression operand: (_) @value)
 (binary_expression left: (_) @value operator: ["<<" ">>"])
 (slice_expression operand: (_) @value)
 (parenthesized_expression (_) @value)
 (expression_list . (_) @value .)] @expression.same
; Either side may be an untyped constant.
(binary_expression left: (_) @value right: (_) @value) @expression.intersection
(expression_list (_)+ @argument) @expression.tuple

([(interpreted_string_literal) (raw_string_literal)] @expression.literal (#set! type "string"))
([(int_literal) (rune_literal) (iota)] @expression.literal (#set! type "int"))
([(float_literal) (imaginary_literal)] @expression.literal (#set! type "float64"))
([(true) (false)] @expression.literal (#set! type "bool"))
(nil) @expression.literal

; Type expressions

(generic_type type: (_) @value type_arguments: (type_arguments (_)+ @typeArgument)) @expression.generic
(pointer_type (_) @type (#set! form "pointer")) @expression.cast
([(slice_type element: (_) @typeArgument)
  (array_type element: (_) @typeArgument)
  (implicit_length_array_type element: (_) @typeArgument)] @expression.literal
  (#set! type "go_slice"))
(map_type key: (_) @typeArgument value: (_) @typeArgument (#set! type "go_map")) @expression.literal
(channel_type value: (_) @typeArgument (#set! type "go_chan")) @expression.literal
(struct_type (field_declaration_list "{" . "}") (#set! type "struct")) @expression.literal
(interface_type "{" . "}" (#set! type "any")) @expression.literal
[(parenthesized_type (_) @type) (negated_type (_) @type) (type_elem . (_) @type .) (type_constraint . (_) @type .)] @expression.same
[(type_elem (_)+ @type) (type_constraint (_)+ @type)] @expression.union

; Results. In `(a, b T)` each name stands for one, so there they are read from the named variables.
(parameter_list . (parameter_declaration !name type: (_) @type) .) @expression.same
(parameter_list (parameter_declaration !name)+ @typeArgument) @expression.tuple
(parameter_declaration type: (_) @type) @expression.same
