; Items

[(function_item name: (_) @name return_type: (_)? @returns body: (_) @body)
 (function_signature_item name: (_) @name return_type: (_)? @returns) @is.declaration] @definition.function
[(struct_item name: (_) @name body: (field_declaration_list)? @body)
 (union_item name: (_) @name body: (_) @body)] @definition.struct
(enum_item name: (_) @name body: (_) @body) @definition.enum
(enum_variant name: (_) @name body: (field_declaration_list)? @body) @definition.variant @is.public
(trait_item name: (_) @name body: (_) @body) @definition.trait
(trait_item bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @supertype.extends))
(impl_item type: (_) @owner @is.type body: (_)? @body) @definition.extension
(impl_item "!"? @_negative trait: (_) @supertype.implements (#not-eq? @_negative "!"))
(mod_item name: (_) @name body: (_) @body) @definition.module
[(type_item name: (_) @name type: (_) @type) (associated_type name: (_) @name bounds: (_)? @type) @is.declaration] @definition.type
(const_item name: (_) @name type: (_) @type) @definition.constant @is.constant
(static_item name: (_) @name type: (_) @type) @definition.constant @is.static
[(const_item) (static_item)] @is.hoisted
; `match $result { Ok(value) => value, … }` is how a macro does what `?` does.
(macro_definition
  name: (_) @name
  . (macro_rule right: (token_tree (source_file (expression_statement (match_expression
    value: (metavariable)
    body: (match_block (match_arm
      pattern: (match_pattern (tuple_struct_pattern type: (_) @_variant (identifier) @_bound))
      value: (identifier) @_given))))))) @body
  (#match? @_variant "(Ok|Some)$") (#eq? @_bound @_given) (#set! form "try")) @definition.macro
(macro_definition name: (_) @name (macro_rule)? @body) @definition.macro
(field_declaration name: (_) @name type: (_) @type) @definition.field
; The fields of a tuple struct are the parameters of its constructor.
(ordered_field_declaration_list type: (_) @type @definition.parameter)

([(function_item (visibility_modifier) @_visibility)
  (function_signature_item (visibility_modifier) @_visibility)
  (struct_item (visibility_modifier) @_visibility)
  (union_item (visibility_modifier) @_visibility)
  (enum_item (visibility_modifier) @_visibility)
  (trait_item (visibility_modifier) @_visibility)
  (mod_item (visibility_modifier) @_visibility)
  (type_item (visibility_modifier) @_visibility)
  (const_item (visibility_modifier) @_visibility)
  (static_item (visibility_modifier) @_visibility)
  (field_declaration (visibility_modifier) @_visibility)
  (use_declaration (visibility_modifier) @_visibility)
  (extern_crate_declaration (visibility_modifier) @_visibility)] @is.public @is.exported
  (#eq? @_visibility "pub"))
[(function_item (visibility_modifier "("))
 (function_signature_item (visibility_modifier "("))
 (struct_item (visibility_modifier "("))
 (union_item (visibility_modifier "("))
 (enum_item (visibility_modifier "("))
 (trait_item (visibility_modifier "("))
 (mod_item (visibility_modifier "("))
 (type_item (visibility_modifier "("))
 (const_item (visibility_modifier "("))
 (static_item (visibility_modifier "("))
 (field_declaration (visibility_modifier "("))
 (use_declaration (visibility_modifier "("))] @is.internal
([(source_file (attribute_item (attribute (identifier) @_name)) . (attribute_item)* . (macro_definition) @is.public @is.exported)
  (declaration_list (attribute_item (attribute (identifier) @_name)) . (attribute_item)* . (macro_definition) @is.public @is.exported)]
  (#eq? @_name "macro_export"))
(trait_item body: (declaration_list [(function_item) (function_signature_item) @is.abstract (associated_type) (const_item)] @is.public))
(impl_item trait: (_) body: (declaration_list [(function_item) (type_item) (const_item)] @is.public @is.override))
[(function_item (function_modifiers "async")) (function_signature_item (function_modifiers "async"))] @is.async

; Imports

(mod_item name: (_) @name @source !body (#set! form "mod")) @definition.import
[(extern_crate_declaration name: (_) @source alias: (_) @name) (extern_crate_declaration name: (_) @source @name !alias)] @definition.import
(use_declaration argument: (_) @item) @definition.import
[(use_list (_)* @item)
 (scoped_use_list path: (_)? @path list: (_) @item)
 (use_as_clause path: (_) @path alias: (_) @name)] @pattern
(use_wildcard (_)? @path (#set! kind "wildcard") (#set! name "*")) @pattern

; Parameters

(type_parameter name: (_) @name bounds: (_)? @type default_type: (_)? @value) @definition.typeParameter
(where_predicate left: (type_identifier) @name bounds: (_) @type (#set! form "where")) @definition.typeParameter
(const_parameter name: (_) @name (#set! form "const")) @definition.typeParameter
(self_parameter (self) @name) @definition.parameter @is.receiver
(parameter pattern: (self) @name type: (_) @type) @definition.parameter @is.receiver
(parameter pattern: _ @name type: (_) @type) @definition.parameter
(variadic_parameter) @definition.parameter @is.variadic
(closure_expression return_type: (_)? @returns body: (_) @body) @definition.function @is.closure
(closure_expression body: (_) @return)
(closure_parameters ["_" (identifier) (tuple_pattern) (tuple_struct_pattern) (struct_pattern) (slice_pattern) (reference_pattern) (mut_pattern) (ref_pattern) (captured_pattern)] @name @definition.parameter)
(function_type return_type: (_)? @returns) @definition.function
(function_type parameters: (parameters [(type_identifier) (scoped_type_identifier) (generic_type) (reference_type) (pointer_type) (primitive_type) (tuple_type) (array_type) (unit_type) (function_type)] @type @definition.parameter))

; Variables

[(block) (if_expression) (while_expression) (for_expression) (match_arm)] @scope
; A closure in a variable is not an item: its calls are those of the function around it.
(let_declaration pattern: (_) @name value: (closure_expression) @value (#set! unwrap "whole")) @definition.variable
(let_declaration pattern: (_) @name type: (_)? @type value: (_)? @value) @definition.variable
; This marks the branch that does not see what `if let` binds.
(if_expression condition: [(let_condition) (let_chain)] alternative: (_) @scope)
(if_expression condition: [(let_condition) (let_chain)] alternative: (_) @definition.variable (#set! name "else"))
(let_condition pattern: (_) @name value: (_) @value) @definition.variable
(for_expression pattern: (_) @name @definition.variable value: (_) @value (#set! unwrap "element"))
(match_expression value: (_) @value body: (match_block (match_arm pattern: (match_pattern . ["_" (_)] @name) @definition.variable)))
(assignment_expression left: (identifier) @name right: (_) @value) @definition.assignment
[(assignment_expression left: (_) @is.written) (compound_assignment_expr left: (_) @is.written)]

; Nothing in the syntax tells a constant or variant from a new variable, so the naming convention does.
((identifier) @pattern.variable (#match? @pattern.variable "^[A-Z]"))
["_" (scoped_identifier) (remaining_field_pattern) (integer_literal) (float_literal) (char_literal) (string_literal) (boolean_literal)] @pattern.variable
; After `..`, positions count from the end.
([(tuple_pattern (_)* @name) (tuple_struct_pattern type: (_) (_)* @name)] @pattern
  (#match? @pattern "^[^(]*\\(([^(){]*,)?\\s*\\.\\.\\s*,\\s*[^\\s)]") (#set! unwrap "rest"))
(tuple_pattern ["_" (_)]* @item) @pattern
(tuple_struct_pattern type: (_) @typeArgument ["_" (_)]* @item (#set! unwrap "variant")) @pattern
(struct_pattern type: (_) @typeArgument (field_pattern)* @name (#set! unwrap "variant")) @pattern
[(field_pattern name: (_) @path pattern: _ @name) (field_pattern name: (_) @path)] @pattern
(slice_pattern (_)* @name (#set! unwrap "element")) @pattern
[(reference_pattern (_) @name .) (mut_pattern (_) @name .) (ref_pattern (_) @name) (captured_pattern (_)+ @name) (or_pattern (_)+ @name)] @pattern

; Comments and attributes

([(line_comment outer: (_)) (block_comment outer: (_))] @comment)
[(line_comment inner: (_)) (block_comment inner: (_))] @doc
(attribute_item) @decorator
; The rules read these among the file's annotations.
((attribute . (identifier) @_name) @comment.typed @source
  (#any-of? @_name "path" "cfg" "cfg_attr" "macro_use" "macro_export" "test" "bench"))
((attribute . (scoped_identifier name: (_) @_name)) @comment.typed @source (#eq? @_name "test"))
((attribute . (identifier) @_name) @ignore (#not-eq? @_name "derive"))
(attribute . (identifier) @ignore)
[(arguments (attribute_item) @ignore) (array_expression (assignment_expression left: (identifier) @ignore))]
(type_binding name: (_) @is.hidden)
[(lifetime) (label) (removed_trait_bound) (token_tree_pattern)] @ignore

; Macros. Most take expressions or items, so what they are given is parsed as such.

((macro_invocation macro: [(identifier) @_name (scoped_identifier name: (_) @_name)] (token_tree (token_tree . "{")* @inject))
  (#any-of? @_name "cfg_if" "cfg_select"))
; These take code as data. Injecting their `!`, which holds nothing, keeps the rules below from fitting.
((macro_invocation macro: [(identifier) @_name (scoped_identifier name: (_) @_name)] (token_tree) @ignore)
  (#any-of? @_name "quote" "quote_spanned" "parse_quote" "stringify" "cfg"))
((macro_invocation macro: [(identifier) @_name (scoped_identifier name: (_) @_name)] "!" @inject)
  (#any-of? @_name "quote" "quote_spanned" "parse_quote" "stringify" "cfg"))
([(macro_invocation (token_tree "{") @inject) (macro_rule right: (_) @inject)] (#set! suffix ";"))
((macro_invocation (token_tree) @inject) (#set! prefix "[") (#set! suffix "];"))

; Expressions

; The flag `decorated` marks the name of a macro, `hidden` a key, and `static` a path that starts with `::`.
(macro_invocation macro: (_) @is.decorated)
(macro_invocation
  macro: (_) @callee
  (token_tree (source_file (expression_statement (array_expression . (_) @argument))))?
  (#set! form "macro")) @expression.call

; references.ts reads these.
[(reference_type) (reference_expression) (self_parameter "&")] @is.constant
[(reference_type (mutable_specifier)) (reference_expression (mutable_specifier)) (self_parameter "&" (mutable_specifier))] @is.override

[(identifier) (crate) (super)] @expression.name
[(type_identifier) (primitive_type)] @expression.name @is.type
((metavariable) @expression.name (#eq? @expression.name "$crate"))
(self) @expression.self
[(scoped_identifier path: (_) @type name: (_) @name) (scoped_type_identifier path: (_) @type name: (_) @name) @is.type] @expression.member
[(scoped_identifier name: (_) @name) (scoped_type_identifier name: (_) @name) @is.type] @expression.name @is.static
(field_expression value: (_) @object field: (_) @name) @expression.member
(call_expression function: (_) @callee arguments: (arguments (_)* @argument)) @expression.call
(struct_expression name: (_) @type body: (field_initializer_list [(field_initializer) (shorthand_field_initializer) (base_field_initializer)]* @argument)) @expression.new
(field_initializer field: (_) @argument value: (_) @value) @expression.typeOf
[(field_identifier) (shorthand_field_initializer)] @expression.name @is.hidden @is.written

[(generic_type type: (_) @type type_arguments: (type_arguments (_)* @typeArgument))
 (generic_type_with_turbofish type: (_) @type type_arguments: (type_arguments (_)* @typeArgument))
 (generic_function function: (_) @value type_arguments: (type_arguments (_)* @typeArgument))] @expression.generic
((type_binding name: (_) @name type: (_) @typeArgument) @expression.tuple (#set! type "="))
[(trait_bounds (_)* @type) (bounded_type (_)* @type) (qualified_type (_)* @type)] @expression.intersection
[(reference_type type: (_) @type) (abstract_type trait: (_) @type) (dynamic_type trait: (_) @type)
 (higher_ranked_trait_bound type: (_) @type) (bracketed_type (_) @type)] @expression.same
((array_type element: (_) @typeArgument) @expression.literal (#set! type "Slice"))
((pointer_type type: (_) @typeArgument) @expression.literal (#set! type "Pointer"))
([(tuple_type (_)* @typeArgument) (tuple_expression (_)* @argument) (unit_type) (unit_expression)] @expression.tuple (#set! type "Tuple"))

(type_cast_expression type: (_) @type) @expression.cast
((try_expression (_) @value) @expression.unwrap (#set! unwrap "try"))
((await_expression (_) @value) @expression.unwrap (#set! unwrap "await"))
((unary_expression "*" (_) @value) @expression.unwrap (#set! unwrap "star"))
((index_expression . (_) @value (range_expression)) @expression.unwrap (#set! unwrap "slice"))
((index_expression . (_) @value (_) @argument) @expression.unwrap (#set! unwrap "subscript"))
((binary_expression operator: ["==" "!=" "<" "<=" ">" ">=" "&&" "||"]) @expression.literal (#set! type "bool"))
((binary_expression left: (_) @value) @expression.unwrap (#set! unwrap "arithmetic"))
[(expression_statement ";") (return_expression) (break_expression) (continue_expression) (never_type)] @expression.literal
[(reference_expression value: (_) @value) (parenthesized_expression (_) @value) (unary_expression (_) @value)
 (block (_) @value .) (unsafe_block (_) @value) (const_block (_) @value) (async_block (_) @value)
 (expression_statement (_) @value) (else_clause (_) @value)
 (base_field_initializer (_) @value) (match_arm value: (_) @value)] @expression.same
[(if_expression consequence: (_) @value alternative: (_)? @value)
 (match_expression body: (match_block (match_arm)* @value))] @expression.union

((array_expression . (_)? @argument) @expression.literal (#set! type "Slice"))
((range_expression . (_)? @argument) @expression.literal (#set! type "Range"))
((string_literal . "\"" @_quote) @expression.literal (#eq? @_quote "b\"") (#set! type "Slice"))
([(string_literal) (raw_string_literal)] @expression.literal (#set! type "str"))
((char_literal) @expression.literal (#match? @expression.literal "^b") (#set! type "u8"))
((char_literal) @expression.literal (#set! type "char"))
((boolean_literal) @expression.literal (#set! type "bool"))
([(integer_literal) (float_literal)] @expression.literal (#set! type "Number"))
