; Namespaces and usings. A namespace's name is its whole dotted text.

(namespace_declaration name: (_) @path body: (_) @body) @definition.namespace
(file_scoped_namespace_declaration name: (_) @path) @definition.package @is.hidden
[(namespace_declaration name: (_) @ignore) (file_scoped_namespace_declaration name: (_) @ignore)]
(using_directive
  name: (_) @name
  [(generic_name) (qualified_name name: (generic_name)) (tuple_type) (array_type) (predefined_type) (nullable_type)]
    @type)
  @definition.type @is.hidden
(using_directive name: (_) @name [(identifier) (qualified_name name: (identifier)) (alias_qualified_name)] @path)
  @definition.import
(using_directive [(generic_name) (qualified_name name: (generic_name))] @value !name (#set! name "*"))
  @definition.wildcard
(using_directive [(identifier) (qualified_name name: (identifier)) (alias_qualified_name)] @path !name (#set! name "*"))
  @definition.wildcard
(using_directive "static") @is.static
; The index finds the files with global usings by this name.
(using_directive "global" @definition.package @is.hidden (#set! name "global using"))
(using_directive "global") @is.exported

; Types. The parameters of a delegate and of a primary constructor stand in the type's own scope.

(class_declaration name: (_) @name body: (_)? @body) @definition.class
(struct_declaration name: (_) @name body: (_)? @body) @definition.struct
(record_declaration "struct" name: (_) @name body: (_)? @body (#set! form "record")) @definition.struct
(record_declaration name: (_) @name body: (_)? @body (#set! form "record")) @definition.class
(interface_declaration name: (_) @name body: (_)? @body) @definition.interface
(enum_declaration name: (_) @name body: (_)? @body) @definition.enum
(delegate_declaration type: (_) @returns name: (_) @name ";" @body (#set! form "kind:delegate")) @definition.class
(extension_declaration (extension_body) @body) @definition.extension
[(tuple_type) (anonymous_object_creation_expression)] @definition.struct
(type_parameter name: (_) @name) @definition.typeParameter
(type_parameter_constraints_clause (identifier) @name (type_parameter_constraint type: (_)) @type)
  @definition.typeParameter

[(class_declaration (base_list [(identifier) (generic_name) (qualified_name) (alias_qualified_name)] @supertype.either))
 (struct_declaration (base_list (_) @supertype.either))
 (record_declaration (base_list [(identifier) (generic_name) (qualified_name)
   (alias_qualified_name)] @supertype.either))
 (primary_constructor_base_type type: (_) @supertype.either)]
(interface_declaration (base_list (_) @supertype.extends))

; Members

[(method_declaration returns: (_) @returns name: (_) @name body: (_) @body)
 (local_function_statement type: (_) @returns name: (_) @name body: (_)? @body)] @definition.function
(method_declaration returns: (_) @returns name: (_) @name ";"? @body !body) @definition.function @is.declaration
(constructor_declaration name: (_) @name body: (_)? @body) @definition.constructor
(destructor_declaration name: (_) @name body: (_)? @body (#set! prefix "~")) @definition.function
(operator_declaration type: (_) @returns operator: _ @name body: (_)? @body (#set! prefix "operator "))
  @definition.function
(conversion_operator_declaration "implicit" type: (_) @returns @path body: (_)? @body
  (#set! prefix "operator ") (#set! form "implicit")) @definition.function
(conversion_operator_declaration type: (_) @returns @path body: (_)? @body (#set! prefix "operator "))
  @definition.function
(property_declaration type: (_) @returns name: (_) @name [(accessor_list) (arrow_expression_clause)] @body)
  @definition.property
(event_declaration type: (_) @returns name: (_) @name accessors: (_)? @body (#set! form "kind:event"))
  @definition.property
(indexer_declaration type: (_) @returns "this" @name [(accessor_list) (arrow_expression_clause)] @body
  (#set! suffix "[]"))
  @definition.property
([(property_declaration type: (_) @type (accessor_list
  (accessor_declaration ["set" "init"] body: (_) @definition.variable)))
  (indexer_declaration type: (_) @type (accessor_list
    (accessor_declaration ["set" "init"] body: (_) @definition.variable)))
  (event_declaration type: (_) @type (accessor_list (accessor_declaration body: (_) @definition.variable)))]
  (#set! name "value"))

(field_declaration (modifier "const") (variable_declaration type: (_) @type (variable_declarator) @name))
  @definition.constant
(field_declaration (variable_declaration type: (_) @type (variable_declarator) @name)) @definition.field
(event_field_declaration (variable_declaration type: (_) @type (variable_declarator) @name) (#set! form "kind:event"))
  @definition.field
(enum_member_declaration name: (_) @name) @definition.constant @is.static @is.public
(tuple_element type: (_) @type name: (_)? @name) @definition.field @is.hidden
(anonymous_object_creation_expression (identifier) @name @definition.field @is.hidden . "=" . (_) @value)

; Parameters

(record_declaration
  (parameter_list (parameter type: (_) @type name: (_) @name) @definition.field @is.public) (#set! form "component"))
(parameter (modifier) @_is type: (_) @type name: (_) @name (#eq? @_is "this") (#set! form "this")) @definition.parameter
(receiver_parameter type: (_) @type name: (_)? @name (#set! form "this")) @definition.parameter
(parameter type: (_)? @type name: (_) @name) @definition.parameter
(parameter "=") @is.optional
[(parameter_list "params" . type: (_) @type . name: (_) @name @definition.parameter @is.variadic)
 (bracketed_parameter_list "params" . type: (_) @type . name: (_) @name @definition.parameter @is.variadic)]
(implicit_parameter) @name @definition.parameter

; Lambdas. `optional` marks a body that is a statement too, and `abstract` one that ends in a throw.

(variable_declaration
  type: (_) @type (variable_declarator [(lambda_expression) (anonymous_method_expression)] @definition.function))
(cast_expression type: (_) @type value: (parenthesized_expression
  [(lambda_expression) (anonymous_method_expression)] @definition.function))
(assignment_expression right: [(lambda_expression) (anonymous_method_expression)] @definition.function) @type
[(lambda_expression) (anonymous_method_expression)] @definition.function
[(lambda_expression) (anonymous_method_expression)] @is.closure
(lambda_expression
  body: [(invocation_expression) (assignment_expression) (await_expression) (object_creation_expression)
         (postfix_unary_expression) (prefix_unary_expression)]) @is.optional
(lambda_expression body: [(throw_expression) (block (throw_statement) .)]) @is.abstract
(anonymous_method_expression !parameters) @is.variadic
([(lambda_expression (modifier) @_is) (anonymous_method_expression (modifier) @_is)] @is.async (#eq? @_is "async"))
[(lambda_expression body: _ @return) (return_statement [(_) "this"] @return)]

; Where a lambda or a `new()` takes its type from: the result, an assignment or a declaration.
[(return_statement [(lambda_expression) (anonymous_method_expression)
  (implicit_object_creation_expression)] @is.exported)
 (arrow_expression_clause [(lambda_expression) (implicit_object_creation_expression)] @is.exported)
 (property_declaration value: [(lambda_expression) (implicit_object_creation_expression)] @is.exported)]
(assignment_expression
  left: [(identifier) (member_access_expression)] right: (implicit_object_creation_expression) @is.written)
(variable_declarator (implicit_object_creation_expression) @is.declaration)

; Variables

(variable_declaration
  type: (implicit_type) (variable_declarator . [(identifier) (tuple_pattern)] @name "=" _ @value) @definition.variable)
(variable_declaration type: (_) @type (variable_declarator) @name @definition.variable (#not-eq? @type "var"))
(variable_declarator name: (_) @name) @pattern
[(tuple_pattern (_)+ @item) (parenthesized_variable_designation (_)+ @item)] @pattern
(foreach_statement type: (implicit_type) left: (_) @name @definition.variable right: _ @value (#set! unwrap "element"))
(foreach_statement type: (_) @type left: (_) @name @definition.variable)
(declaration_expression type: (implicit_type) name: (_) @name (#set! form "out")) @definition.variable
(is_pattern_expression expression: (_) @value pattern: [(var_pattern name: (_) @name)
  (recursive_pattern !type name: (_) @name)]
  @definition.variable)
[(declaration_expression type: (_) @type name: (_) @name) (declaration_pattern type: (_) @type name: (_) @name)
 (recursive_pattern type: (_)? @type name: (_) @name) (catch_declaration type: (_) @type name: (_) @name)
 (var_pattern name: (_) @name) (list_pattern name: (_) @name)] @definition.variable
(from_clause !type name: (_) @name (_) @value (#set! unwrap "element")) @definition.variable
(join_clause !type . (identifier) @name . (_) @value (#set! unwrap "element")) @definition.variable
[(from_clause type: (_) @type name: (_) @name) (join_clause type: (_) @type . (identifier) @name)
 (let_clause . (identifier) @name (_) @value) (join_into_clause (identifier) @name)] @definition.variable
(query_expression (identifier) @name @definition.variable)

; In `new A { B = 1 }`, `a with { B = 1 }` and `A { B: 1 }`, B is a member of what this variable holds.
([(object_creation_expression type: (_) @type initializer: (_) @definition.variable)
  (implicit_object_creation_expression (initializer_expression) @definition.variable) @value
  (assignment_expression left: (_) @value right: (initializer_expression) @definition.variable)
  (with_expression . (_) @value (with_initializer) @definition.variable)
  (recursive_pattern type: (_) @type (property_pattern_clause) @definition.variable)
  (is_pattern_expression expression: (_) @value
    (recursive_pattern !type (property_pattern_clause) @definition.variable))
  (switch_expression . (_) @value (switch_expression_arm
    (recursive_pattern !type (property_pattern_clause) @definition.variable)))
  (subpattern . (_) @value (recursive_pattern !type (property_pattern_clause) @definition.variable))
  (attribute name: (_) @type (attribute_argument_list) @definition.variable)]
  (#set! name "{"))
[(initializer_expression (assignment_expression left: (identifier) @is.constant @is.hidden))
 (with_initializer . (identifier) @is.constant @is.hidden) (subpattern . (identifier) @is.constant @is.hidden ":")
 (attribute_argument name: (_) @is.constant @is.hidden "=")]

[(block) (for_statement) (foreach_statement) (using_statement) (fixed_statement) (catch_clause) (switch_section)
 (switch_expression_arm) (while_statement) (query_expression) (accessor_declaration) (initializer_expression)
 (with_initializer) (attribute_argument_list)] @scope

; Modifiers and comments. `hoisted` marks a partial type or method.

[(compilation_unit (_ (modifier "public")) @is.public) (declaration_list (_ (modifier "public")) @is.public)
 (extension_body (_ (modifier "public")) @is.public) (preproc_if (_ (modifier "public")) @is.public)
 (preproc_elif (_ (modifier "public")) @is.public) (preproc_else (_ (modifier "public")) @is.public)]
[(compilation_unit (_ (modifier "protected")) @is.protected) (declaration_list (_ (modifier "protected")) @is.protected)
 (extension_body (_ (modifier "protected")) @is.protected) (preproc_if (_ (modifier "protected")) @is.protected)
 (preproc_elif (_ (modifier "protected")) @is.protected) (preproc_else (_ (modifier "protected")) @is.protected)]
[(compilation_unit (_ (modifier "private")) @is.private) (declaration_list (_ (modifier "private")) @is.private)
 (extension_body (_ (modifier "private")) @is.private) (preproc_if (_ (modifier "private")) @is.private)
 (preproc_elif (_ (modifier "private")) @is.private) (preproc_else (_ (modifier "private")) @is.private)]
[(compilation_unit (_ (modifier "internal")) @is.internal) (declaration_list (_ (modifier "internal")) @is.internal)
 (extension_body (_ (modifier "internal")) @is.internal) (preproc_if (_ (modifier "internal")) @is.internal)
 (preproc_elif (_ (modifier "internal")) @is.internal) (preproc_else (_ (modifier "internal")) @is.internal)]
[(compilation_unit (_ (modifier "static")) @is.static) (declaration_list (_ (modifier "static")) @is.static)
 (extension_body (_ (modifier "static")) @is.static) (preproc_if (_ (modifier "static")) @is.static)
 (preproc_elif (_ (modifier "static")) @is.static) (preproc_else (_ (modifier "static")) @is.static)]
[(compilation_unit (_ (modifier "abstract")) @is.abstract) (declaration_list (_ (modifier "abstract")) @is.abstract)
 (extension_body (_ (modifier "abstract")) @is.abstract) (preproc_if (_ (modifier "abstract")) @is.abstract)
 (preproc_elif (_ (modifier "abstract")) @is.abstract) (preproc_else (_ (modifier "abstract")) @is.abstract)]
[(compilation_unit (_ (modifier "override")) @is.override) (declaration_list (_ (modifier "override")) @is.override)
 (extension_body (_ (modifier "override")) @is.override) (preproc_if (_ (modifier "override")) @is.override)
 (preproc_elif (_ (modifier "override")) @is.override) (preproc_else (_ (modifier "override")) @is.override)]
[(compilation_unit (_ (modifier "async")) @is.async) (declaration_list (_ (modifier "async")) @is.async)
 (extension_body (_ (modifier "async")) @is.async) (preproc_if (_ (modifier "async")) @is.async)
 (preproc_elif (_ (modifier "async")) @is.async) (preproc_else (_ (modifier "async")) @is.async)]
[(compilation_unit (_ (modifier "partial")) @is.hoisted) (declaration_list (_ (modifier "partial")) @is.hoisted)
 (extension_body (_ (modifier "partial")) @is.hoisted) (preproc_if (_ (modifier "partial")) @is.hoisted)
 (preproc_elif (_ (modifier "partial")) @is.hoisted) (preproc_else (_ (modifier "partial")) @is.hoisted)]
[(compilation_unit (_ (attribute_list)) @is.decorated) (declaration_list (_ (attribute_list)) @is.decorated)
 (preproc_if (_ (attribute_list)) @is.decorated) (preproc_else (_ (attribute_list)) @is.decorated)]
[(class_declaration body: (_) @section.private) (struct_declaration body: (_) @section.private)
 (record_declaration body: (_) @section.private)]
(interface_declaration body: (_) @section.public)
[(compilation_unit) @section.internal (namespace_declaration body: (_) @section.internal)]
[(method_declaration (explicit_interface_specifier)) (property_declaration (explicit_interface_specifier))
 (indexer_declaration (explicit_interface_specifier)) (event_declaration (explicit_interface_specifier))] @is.override
   @is.hidden
(attribute_list) @decorator
((comment) @comment (#match? @comment "^(?:///|/\\*\\*)"))

; Names. `variadic` marks one with type arguments, `decorated` an attribute's, and `optional` an argument's.

[(labeled_statement . (identifier) @ignore) (goto_statement . (identifier) @ignore .)
  (alias_qualified_name alias: (_) @ignore)
 (preproc_if condition: (_) @ignore) (preproc_elif condition: (_) @ignore)
   (preproc_if_in_attribute_list condition: (_) @ignore)
 (preproc_pragma (_) @ignore) (extern_alias_directive name: (_) @ignore)]
(attribute name: [(identifier) (qualified_name name: (identifier))] @is.type @is.decorated)
[(explicit_interface_specifier (_) @is.type) (type_argument_list (_) @is.type) (is_expression right: (_) @is.type)
 (type_pattern type: (_) @is.type) (typeof_expression type: (_) @is.type) (catch_declaration type: (_) @is.type)
 (recursive_pattern type: (_) @is.type) (declaration_pattern type: (_) @is.type)]
(generic_name (identifier) @is.variadic)
[(argument name: (_) @is.optional) (attribute_argument name: (_) @is.optional ":")]
(alias_qualified_name name: [(identifier) @is.exported (generic_name (identifier) @is.exported)])
[(assignment_expression left: [(identifier) (member_access_expression)] @is.written)
 (postfix_unary_expression (_) @is.written ["++" "--"]) (prefix_unary_expression ["++" "--"] (_) @is.written)]
(qualified_name qualifier: (_) @qualifier name: (generic_name) @inner)
(member_access_expression name: (generic_name)) @is.variadic
(invocation_expression
  function: [(member_access_expression name: (generic_name)) (conditional_access_expression (_ name: (generic_name)))]
    @ignore.shallow)

(identifier) @expression.name
(generic_name (identifier) @value (type_argument_list (_)* @typeArgument)) @expression.generic
[(qualified_name name: (generic_name) @value) (alias_qualified_name name: (_) @value)] @expression.same
[(qualified_name qualifier: (_) @object name: (_) @name)
 (member_access_expression expression: _ @object name: [(identifier) @name (generic_name (identifier) @name)])
 (conditional_access_expression condition: _ @object (member_binding_expression name: (identifier) @name))]
   @expression.member
"this" @expression.self
"base" @expression.super

; Calls

(invocation_expression function: (identifier) @_name (#eq? @_name "nameof") (#set! type "string")) @expression.literal
(invocation_expression function: (identifier) @ignore (#eq? @ignore "nameof"))
(invocation_expression
  function: [(member_access_expression
               expression: _ @object name: (generic_name (identifier) @name (type_argument_list (_)+ @typeArgument)))
             (conditional_access_expression
               condition: _ @object
               (member_binding_expression name: (generic_name (identifier) @name
                 (type_argument_list (_)+ @typeArgument))))]
  arguments: (argument_list (_)* @argument)) @expression.call
(invocation_expression function: (_) @callee arguments: (argument_list (_)* @argument)) @expression.call
; With neither arguments nor initializer, it is `new A<B>(c)` misread as two comparisons.
[(object_creation_expression type: (_) @type arguments: (argument_list (_)* @argument))
 (object_creation_expression type: (_) @type initializer: (_))] @expression.new
(implicit_object_creation_expression (argument_list (_)* @argument) (#set! form "implied")) @expression.new
[(constructor_initializer ["this" "base"] @callee (argument_list (_)* @argument))
 (primary_constructor_base_type type: (_) @type (argument_list (_)* @argument))
 (base_list . (_) @type . (argument_list (_)* @argument))] @expression.new
(argument name: (_) @name [(_) "this"] @argument (#set! type "named")) @expression.literal
[(argument (_) @value .) (argument "this" @value)] @expression.same
(declaration_expression type: (implicit_type) (#set! type "out")) @expression.literal

; Written types. A keyword such as `int` is a type of the prelude.

(predefined_type) @expression.name @is.type
(array_type type: (_) @typeArgument (#set! type "__Array")) @expression.literal
(nullable_type type: (_) @typeArgument (#set! type "?")) @expression.literal
[(ref_type type: (_) @type) (scoped_type type: (_) @type) (type_parameter_constraint type: (_) @type)] @expression.same

; Values

([(boolean_literal) (is_expression) (is_pattern_expression) (prefix_unary_expression "!")
  (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])] @expression.literal
  (#set! type "bool"))
((integer_literal) @expression.literal @_text (#match? @_text "(?i)(?:ul|lu)$") (#set! type "ulong"))
((integer_literal) @expression.literal @_text (#match? @_text "[lL]$") (#set! type "long"))
((integer_literal) @expression.literal @_text (#match? @_text "[uU]$") (#set! type "uint"))
([(integer_literal) (sizeof_expression)] @expression.literal (#set! type "int"))
((real_literal) @expression.literal @_text (#match? @_text "[fF]$") (#set! type "float"))
((real_literal) @expression.literal @_text (#match? @_text "[mM]$") (#set! type "decimal"))
((real_literal) @expression.literal (#set! type "double"))
((character_literal) @expression.literal (#set! type "char"))
([(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @expression.literal
  (#set! type "string"))
((typeof_expression) @expression.literal (#set! type "Type"))
[(null_literal) (throw_expression)] @expression.literal

[(cast_expression type: (_) @type) (as_expression right: (_) @type) (default_expression type: (_) @type)
 (declaration_expression type: (_) @type) (array_creation_expression type: (_) @type)] @expression.cast
(implicit_array_creation_expression (initializer_expression . (_) @argument) (#set! type "__Array")) @expression.literal
(tuple_expression (_)+ @argument (#set! type "ValueTuple")) @expression.tuple
[(conditional_expression consequence: _ @value alternative: _ @value)
  (switch_expression (switch_expression_arm)+ @value)]
  @expression.union
; The rules work out an operator's type from its operands.
(binary_expression left: _ @argument operator: "??" (#set! type "coalesce")) @expression.tuple
(binary_expression left: _ @argument operator: ["<<" ">>" ">>>"] (#set! type "arithmetic")) @expression.tuple
(binary_expression left: _ @argument right: _ @argument (#set! type "arithmetic")) @expression.tuple
(query_expression . (from_clause (_) @argument .) (select_clause (_) @argument) . (#set! type "query"))
  @expression.tuple
[(parenthesized_expression (_) @value) (parenthesized_expression "this" @value) (postfix_unary_expression (_) @value)
 (prefix_unary_expression ["-" "+" "~" "++" "--"] (_) @value) (checked_expression (_) @value)
   (ref_expression (_) @value)
 (with_expression . (_) @value) (switch_expression_arm "=>" _ @value)] @expression.same
(await_expression (_) @value (#set! unwrap "await")) @expression.unwrap
(element_access_expression expression: _ @value subscript: (_ (argument (range_expression)))) @expression.same
([(element_access_expression expression: _ @value)
  (conditional_access_expression condition: _ @value (element_binding_expression))]
  @expression.unwrap (#set! unwrap "subscript"))
(assignment_expression left: (_) @value) @expression.typeOf
; Values of unknown type. A lambda that gives one is not void.
[(default_expression) (query_expression) (collection_expression) (prefix_unary_expression) (range_expression)]
  @expression.typeOf
