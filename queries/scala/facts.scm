; Packages and imports

; A package is named by its last segment, and its value spells the whole clause.
(package_clause name: (package_identifier (_) @name .) @source !body (#set! form "implied")) @definition.package @is.hidden
(package_clause name: (_) @name body: (_) @body) @definition.namespace
(package_object name: (_) @name body: (_)? @body) @definition.namespace
(package_identifier) @expression.name

((import_declaration path: (_)+ @path [(namespace_wildcard) (as_renamed_identifier)]? @item (namespace_selectors (_)* @item)?)
  @definition.import @_whole (#match? @_whole "^[^{,]*(\\{[^}]*\\})?$"))
; `import a.b, c.d` is one flat list of names, so each length of path has a pattern.
(import_declaration ["import" ","] . path: (_) @path @definition.import . "." . (_) @item . ",")
(import_declaration ["import" ","] . path: (_) @path @definition.import . "." . (_) @path . "." . (_) @item . ",")
(import_declaration ["import" ","] . path: (_) @path @definition.import . "." . (_) @path . "." . (_) @path . "." . (_) @item . ",")
(import_declaration ["import" ","] . path: (_) @path @definition.import . "." . (_) @path . "." . (_) @path . "." . (_) @path . "." . (_) @item . ",")
(import_declaration "," . path: (_) @path @definition.import . "." . (_) @item .)
(import_declaration "," . path: (_) @path @definition.import . "." . (_) @path . "." . (_) @item .)
(import_declaration "," . path: (_) @path @definition.import . "." . (_) @path . "." . (_) @path . "." . (_) @item .)
(import_declaration "," . path: (_) @path @definition.import . "." . (_) @path . "." . (_) @path . "." . (_) @path . "." . (_) @item .)
; What a type imports is not one of its members.
[(template_body (import_declaration) @is.local) (enum_body (import_declaration) @is.local)
 (template_body (import_declaration path: (_) @is.local))]
((export_declaration path: (_)+ @path [(namespace_wildcard) (as_renamed_identifier)]? @item (namespace_selectors (_)* @item)?)
  @definition.import @is.exported @_whole (#match? @_whole "^[^{,]*(\\{[^}]*\\})?$"))
((namespace_wildcard "given") @pattern (#set! kind "wildcard") (#set! name "*") (#set! form "given"))
((namespace_wildcard) @pattern (#set! kind "wildcard") (#set! name "*"))
; `a => _` keeps a name out of the wildcard beside it.
([(arrow_renamed_identifier name: (_) @path alias: (wildcard)) (as_renamed_identifier name: (_) @path alias: (wildcard))]
  @pattern (#set! form "excluded"))
[(arrow_renamed_identifier name: (_) @path alias: (_) @name) (as_renamed_identifier name: (_) @path alias: (_) @name)] @pattern

; Types. An object is a class that is its own instance.

(class_definition "case" name: (_) @name body: (_)? @body (#set! form "data")) @definition.class
(class_definition name: (_) @name body: (_)? @body) @definition.class
(trait_definition name: (_) @name body: (_)? @body) @definition.trait
(object_definition name: (_) @name body: (_)? @body (#set! form "kind:object")) @definition.class
(enum_definition name: (_) @name body: (_) @body) @definition.enum
(simple_enum_case name: (_) @name (#set! form "enum")) @definition.constant @is.static
(full_enum_case name: (_) @name (#set! form "case")) @definition.class
(given_definition name: (_)? @name body: (with_template_body) @body (#set! form "kind:object")) @definition.class
[(instance_expression (template_body)) (structural_type) (refinement)] @definition.class
; The arguments for a superclass do not see the members. The rules know their scope by this variable.
[(extends_clause (arguments) @scope) (instance_expression (arguments) @scope (template_body))]
([(extends_clause (arguments) @definition.variable) (instance_expression (arguments) @definition.variable (template_body))]
  (#set! name "extends"))
(type_definition (opaque_modifier) name: (_) @name type: (_) @type (#set! form "opaque")) @definition.type
(type_definition name: (_) @name type: (_) @type) @definition.type
(type_definition name: (_) @name !type (upper_bound type: (_) @type)?) @definition.type @is.declaration
(type_parameters name: (_) @name @definition.typeParameter . (type_parameters)? . (lower_bound)? . (upper_bound type: (_) @type)?)
[(covariant_type_parameter name: (_) @name (upper_bound type: (_) @type)?)
 (contravariant_type_parameter name: (_) @name (upper_bound type: (_) @type)?)] @definition.typeParameter

; The parameters in `F[A]` are not those of the definition that declares F.
[(type_parameters (type_parameters) @scope) (covariant_type_parameter (type_parameters) @scope)
 (contravariant_type_parameter (type_parameters) @scope) (type_lambda) @scope]

[(class_definition (extends_clause [(type_identifier) (stable_type_identifier) (generic_type) (projected_type)] @supertype.extends))
 (trait_definition (extends_clause [(type_identifier) (stable_type_identifier) (generic_type) (projected_type)] @supertype.extends))
 (object_definition (extends_clause [(type_identifier) (stable_type_identifier) (generic_type) (projected_type)] @supertype.extends))
 (enum_definition (extends_clause [(type_identifier) (stable_type_identifier) (generic_type) (projected_type)] @supertype.extends))
 (full_enum_case (extends_clause [(type_identifier) (stable_type_identifier) (generic_type) (projected_type)] @supertype.extends))
 (package_object (extends_clause [(type_identifier) (stable_type_identifier) (generic_type)] @supertype.extends))
 (instance_expression [(type_identifier) (stable_type_identifier) (generic_type) (projected_type)] @supertype.extends (template_body))
 (instance_expression (compound_type (_) @supertype.extends) (template_body))
 (extends_clause (compound_type (_) @supertype.extends))
 (extends_clause (tuple_type . (_) @supertype.extends .))
 (given_definition return_type: [(type_identifier) (stable_type_identifier) (generic_type)] @supertype.extends (with_template_body))]
(self_type . (_) . (_) @supertype._self)
((self_type . (identifier) @name @definition.variable @is.hidden @is.local) (#not-eq? @name "this") (#set! form "self"))

; Functions and lambdas

((function_definition name: (identifier) @name body: (_) @body) @definition.constructor (#eq? @name "this"))
; An extension's methods belong to the scope around it, and see its parameters.
(extension_definition
  (function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.function
  (#set! scope "outer") (#set! form "extension"))
(extension_definition
  (function_declaration name: (_) @name return_type: (_)? @returns) @definition.function @is.declaration
  (#set! scope "outer") (#set! form "extension"))
(extension_definition (parameters . (parameter) @is.receiver .))
(function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.function
(function_declaration name: (_) @name return_type: (_)? @returns) @definition.function @is.declaration
(function_definition "=" body: (_) @return)
(function_type parameter_types: (_) return_type: (_) @returns) @definition.function
; A function type is a definition itself, so as a parameter it is marked by its arrow.
(parameter_types (function_type "=>" @definition.parameter (#set! scope "outer")) @type)
(parameter_types [(type_identifier) (stable_type_identifier) (generic_type) (projected_type) (tuple_type) (compound_type)
  (infix_type) (annotated_type) (singleton_type) (lazy_parameter_type) (repeated_parameter_type) (wildcard)] @type @definition.parameter)
(val_definition type: (_) @type value: [(lambda_expression) (case_block)] @definition.function)
(lambda_expression) @definition.function
(lambda_expression (_) @return .) @is.closure
(lambda_expression parameters: [(identifier) (wildcard)] @name @definition.parameter)
(binding name: (_)? @name type: (_)? @type) @definition.parameter

; Cases that are not those of a `match` are a function. Either way, what they test is named `case`.
[(call_expression arguments: (case_block) @definition.function) (infix_expression right: (case_block) @definition.function)
 (arguments (case_block) @definition.function) (function_definition body: (case_block) @definition.function)
 (colon_argument) @definition.function]
([(call_expression arguments: (case_block "{" @definition.parameter)) (infix_expression right: (case_block "{" @definition.parameter))
  (arguments (case_block "{" @definition.parameter)) (function_definition body: (case_block "{" @definition.parameter))
  (val_definition type: (_) value: (case_block "{" @definition.parameter))
  (colon_argument (indented_cases) @definition.parameter)]
  (#set! name "case") (#set! form "cases"))
[(call_expression arguments: (case_block (case_clause) @return)) (colon_argument (indented_block) @return)]
(colon_argument lambda_start: [(identifier) (wildcard)] @name @definition.parameter)
(match_expression value: (_) @value body: (_) @definition.variable @is.hoisted (#set! name "case"))
(catch_clause "catch" @definition.variable (#set! name "case"))
(case_clause "case" @value pattern: (_) @name @definition.variable)
(catch_clause "case" pattern: (_) @name @definition.variable)
("case" @expression.literal (#set! type "$subject"))

; Parameters. The flag `hoisted` starts a list.

(parameter name: (_) @name type: (repeated_parameter_type type: (_) @type) (#set! wrap "$Array")) @definition.parameter @is.variadic
(parameter name: (_) @name type: (_) @type) @definition.parameter
(class_parameter ["val" "var"] name: (_) @name type: (_)? @returns (#set! form "parameter")) @definition.property
(class_definition "case" (class_parameters (class_parameter name: (_) @name type: (_)? @returns) @definition.property) (#set! form "parameter"))
(full_enum_case (class_parameters (class_parameter name: (_) @name type: (_)? @returns) @definition.property) (#set! form "parameter"))
([(class_definition "case"? @_case (class_parameters (class_parameter ["val" "var"]? @_case name: (_) @name type: (_)? @type) @definition.parameter @is.private))
  (trait_definition (class_parameters (class_parameter ["val" "var"]? @_case name: (_) @name type: (_)? @type) @definition.parameter @is.private))
  (enum_definition (class_parameters (class_parameter ["val" "var"]? @_case name: (_) @name type: (_)? @type) @definition.parameter @is.private))]
  (#not-any-of? @_case "case" "val" "var"))
(class_parameter type: (repeated_parameter_type)) @is.variadic
[(parameters . (parameter) @is.hoisted) (class_parameters . (class_parameter) @is.hoisted)]
[(parameter default_value: (_)) (class_parameter default_value: (_))] @is.optional
[(parameters ["implicit" "using"] (parameter) @is.optional @is.closure)
 (class_parameters ["implicit" "using"] (class_parameter) @is.optional @is.closure)]

; Values. Those of a type or a package are properties.

[(compilation_unit [(val_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)
                    (var_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)] @definition.property)
 (template_body [(val_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)
                 (var_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)] @definition.property)
 (with_template_body [(val_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)
                      (var_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)] @definition.property)
 (enum_body [(val_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)
             (var_definition pattern: (identifier) @name type: (_)? @returns value: (_) @value)] @definition.property)]
[(val_declaration name: (_) @name type: (_) @returns) (var_declaration name: (_) @name type: (_) @returns)] @definition.property @is.declaration
(given_definition name: (_)? @name return_type: (_) @returns body: (_)? @body) @definition.property
; A local with a capital is a constant, since in a pattern such a name is a use.
([(block (val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value) @definition.constant)
  (indented_block (val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value) @definition.constant)]
  (#match? @name "^[\\p{Lu}`]"))
; The operation `same` keeps a variable apart from the lambda that it holds.
([(block [(val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)
          (var_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)] @definition.variable)
  (indented_block [(val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)
                   (var_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)] @definition.variable)
  (case_clause [(val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)
                (var_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)] @definition.variable)]
  (#set! unwrap "same"))
[(val_definition pattern: [(identifiers) (tuple_pattern) (case_class_pattern) (infix_pattern) (capture_pattern) (typed_pattern)] @name type: (_)? @type value: (_) @value)
 (var_definition pattern: [(identifiers) (tuple_pattern) (typed_pattern)] @name type: (_)? @type value: (_) @value)] @definition.variable
(enumerator . (_) @name "<-" . (_) @value (#set! unwrap "generator")) @definition.variable
(enumerator . (_) @name "=" . (_) @value (#set! unwrap "same")) @definition.variable

((identifier) @pattern.variable @_name (#match? @_name "^[\\p{Lu}`]"))
[(wildcard) (stable_identifier) (integer_literal) (floating_point_literal) (boolean_literal) (character_literal) (string)
 (null_literal) (given_pattern)] @pattern
(identifiers (identifier)+ @name) @pattern
(typed_pattern pattern: (_) @name type: (_) @type) @pattern
(capture_pattern name: (_) @name pattern: (case_class_pattern type: (_) @type) @name) @pattern
(capture_pattern name: (_) @name pattern: (_) @name) @pattern
(tuple_pattern . (_) @name .) @pattern
(tuple_pattern (_)+ @item) @pattern
(case_class_pattern type: (_) @typeArgument pattern: (_)* @item (#set! unwrap "extract")) @pattern
(infix_pattern left: (_) @item operator: (_) @typeArgument right: (_) @item (#set! unwrap "extract")) @pattern
([(repeat_pattern pattern: (_) @name) (named_pattern (_) @name .)] @pattern (#set! unwrap "unknown"))

[(block) (indented_block) (case_clause) (catch_clause) (for_expression) (extension_definition)] @scope
(match_expression body: (_) @scope)

; Modifiers and comments

; `private[p]` is as wide as a package.
([(class_definition (modifiers (access_modifier) @_access)) (trait_definition (modifiers (access_modifier) @_access))
 (object_definition (modifiers (access_modifier) @_access)) (function_definition (modifiers (access_modifier) @_access))
 (function_declaration (modifiers (access_modifier) @_access)) (val_definition (modifiers (access_modifier) @_access))
 (var_definition (modifiers (access_modifier) @_access)) (class_parameter (modifiers (access_modifier) @_access))
 (type_definition (modifiers (access_modifier) @_access))
 (given_definition (modifiers (access_modifier) @_access))] @is.internal
  (#match? @_access "^private *\\[") (#not-eq? @_access "private[this]"))
([(class_definition (modifiers (access_modifier) @_access)) (trait_definition (modifiers (access_modifier) @_access))
 (object_definition (modifiers (access_modifier) @_access)) (function_definition (modifiers (access_modifier) @_access))
 (function_declaration (modifiers (access_modifier) @_access)) (val_definition (modifiers (access_modifier) @_access))
 (var_definition (modifiers (access_modifier) @_access)) (class_parameter (modifiers (access_modifier) @_access))
 (type_definition (modifiers (access_modifier) @_access))
 (given_definition (modifiers (access_modifier) @_access))] @is.private
  (#any-of? @_access "private" "private[this]"))
[(class_definition (modifiers (access_modifier "protected")))
 (trait_definition (modifiers (access_modifier "protected")))
 (object_definition (modifiers (access_modifier "protected")))
 (function_definition (modifiers (access_modifier "protected")))
 (function_declaration (modifiers (access_modifier "protected")))
 (val_definition (modifiers (access_modifier "protected"))) (var_definition (modifiers (access_modifier "protected")))
 (class_parameter (modifiers (access_modifier "protected"))) (type_definition (modifiers (access_modifier "protected")))
 (given_definition (modifiers (access_modifier "protected")))] @is.protected
(class_definition (modifiers "abstract")) @is.abstract
[(function_definition (modifiers "override")) (function_declaration (modifiers "override"))
 (val_definition (modifiers "override")) (var_definition (modifiers "override"))
 (class_parameter (modifiers "override")) (type_definition (modifiers "override"))
 (object_definition (modifiers "override"))] @is.override
[(class_definition (annotation)) (trait_definition (annotation)) (object_definition (annotation)) (enum_definition (annotation))
 (function_definition (annotation)) (val_definition (annotation)) (var_definition (annotation))] @is.decorated
[(class_definition (annotation) @decorator) (trait_definition (annotation) @decorator) (object_definition (annotation) @decorator)
 (function_definition (annotation) @decorator) (function_declaration (annotation) @decorator) (val_definition (annotation) @decorator)]
((block_comment) @comment (#match? @comment "^/\\*\\*"))

; Names

(access_qualifier (identifier) @is.type)
(interpolated_string_expression interpolator: (_) @ignore)
(assignment_expression left: (_) @is.written)
(arguments (assignment_expression left: (identifier) @is.constant))

((identifier) @expression.self @_text (#eq? @_text "this"))
((identifier) @expression.super @_text (#eq? @_text "super"))
; Stripping takes the backticks off a quoted name.
([(identifier) (operator_identifier)] @expression.name (#set! strip " "))
((type_identifier) @expression.name @is.type (#set! strip " "))
((field_expression value: (_) @type field: (_) @_name) @expression.self (#eq? @_name "this"))
((generic_function function: (identifier) @_name (type_arguments (_) @type)) @expression.super (#eq? @_name "super"))
(field_expression value: (_) @object field: (_) @name (#set! strip " ")) @expression.member
[(stable_identifier . (_) @object (_) @name) (postfix_expression . (_) @object (_) @name)] @expression.member
(stable_type_identifier . (_) @object (type_identifier) @name) @expression.member @is.type
(projected_type type: (_) @type selector: (_) @name) @expression.member @is.type
((wildcard) @expression.literal (#set! type "$placeholder"))

; Calls. A named argument is a pair of its label and its value.

((generic_function function: (field_expression field: (_) @_name) (type_arguments (_) @type)) @expression.cast (#eq? @_name "asInstanceOf"))
((generic_function function: (identifier) @_name (type_arguments (_) @typeArgument)) @expression.literal (#eq? @_name "classOf") (#set! type "Class"))
(generic_function function: (_) @value (type_arguments (_)+ @typeArgument)) @expression.generic
((call_expression function: (identifier) @callee arguments: (arguments (_)* @argument)) @expression.new (#eq? @callee "this"))
(call_expression function: (_) @callee arguments: (arguments (_)* @argument)) @expression.call
(call_expression function: (_) @callee arguments: (_) @argument) @expression.call
(assignment_expression left: (identifier) @argument right: (_) @argument (#set! type "$named")) @expression.tuple
[(ascription_expression . (_) @value (repeated_parameter_type)) (postfix_expression . (_) @value (operator_identifier))] @expression.spread
(instance_expression . (compound_type) @type) @expression.cast
(instance_expression . [(type_identifier) (stable_type_identifier) (generic_type) (projected_type)] @type (arguments (_)* @argument)?) @expression.new
(extends_clause . (_) @type . (arguments (_)* @argument)) @expression.new

((infix_expression operator: (_) @_name) @expression.literal (#any-of? @_name "==" "!=" "&&" "||" "eq" "ne") (#set! type "boolean"))
; The grammar knows no precedence, so where two symbols meet, the receiver of the second is not known.
((infix_expression left: (infix_expression operator: (_) @_inner) operator: (operator_identifier) @name @object right: (_) @argument)
  @expression.call (#not-eq? @_inner @name) (#set! form "mixed"))
((infix_expression left: (_) @argument operator: (operator_identifier) @name right: (_) @object) @expression.call
  (#match? @name ":$") (#set! form "operator"))
(infix_expression left: (_) @object operator: (_) @name right: (tuple_expression (_)* @argument) (#set! form "operator")) @expression.call
(infix_expression left: (_) @object operator: (_) @name right: (_) @argument (#set! form "operator")) @expression.call

; Written types

(generic_type type: (_) @type (type_arguments (_)+ @typeArgument)) @expression.generic
[(annotated_type . (_) @type) (lazy_parameter_type type: (_) @type) (tuple_type . (_) @type .)] @expression.same
(repeated_parameter_type type: (_) @typeArgument (#set! type "$Array")) @expression.literal
(singleton_type . (_) @value) @expression.typeOf
(tuple_type (_)+ @typeArgument (#set! type "Product")) @expression.tuple
(compound_type [(type_identifier) (stable_type_identifier) (generic_type)]+ @type) @expression.intersection
((infix_type left: (_) @type operator: (_) @_name right: (_) @type) @expression.intersection (#eq? @_name "&"))
((infix_type left: (_) @type operator: (_) @_name right: (_) @type) @expression.union (#eq? @_name "|"))

; Values

([(boolean_literal) (prefix_expression "!")] @expression.literal (#set! type "boolean"))
((integer_literal) @expression.literal @_text (#match? @_text "[lL]$") (#set! type "long"))
((integer_literal) @expression.literal (#set! type "$integer"))
((floating_point_literal) @expression.literal @_text (#match? @_text "[fF]$") (#set! type "float"))
((floating_point_literal) @expression.literal (#set! type "double"))
((character_literal) @expression.literal (#set! type "char"))
((string) @expression.literal (#set! type "String"))
((interpolated_string_expression interpolator: (_) @_name) @expression.literal (#any-of? @_name "s" "f" "raw") (#set! type "String"))
[(null_literal) (return_expression) (throw_expression)] @expression.literal

[(parenthesized_expression (_) @value) (block (_) @value .) (indented_block (_) @value .) (case_clause body: (_) @value .)
 (catch_clause (_) @value .)] @expression.same
(tuple_expression (_)+ @argument (#set! type "Product")) @expression.tuple
(ascription_expression . (_) @value (annotation)) @expression.same
(ascription_expression (_) @type .) @expression.cast
(if_expression consequence: (_) @value alternative: (_) @value) @expression.union
(match_expression body: (_ (case_clause)+ @value)) @expression.union
(try_expression body: (_) @value (catch_clause [(case_block (case_clause)+ @value) (indented_cases (case_clause)+ @value)])?) @expression.union
