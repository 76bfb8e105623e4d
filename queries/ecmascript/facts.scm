; What JavaScript and TypeScript share. Each defines its own functions, classes and variables, which differ in types.

; Scopes. The body of a function or namespace is that definition's own scope.

[(for_statement) (for_in_statement) (catch_clause) (switch_body) (class_static_block)] @scope
[(if_statement (statement_block) @scope)
 (else_clause (statement_block) @scope)
 (while_statement (statement_block) @scope)
 (do_statement (statement_block) @scope)
 (try_statement (statement_block) @scope)
 (finally_clause (statement_block) @scope)
 (labeled_statement (statement_block) @scope)
 (switch_case (statement_block) @scope)
 (switch_default (statement_block) @scope)
 (statement_block (statement_block) @scope)
 (program (statement_block) @scope)]
[(if_statement consequence: (_) @branch) (while_statement body: (_) @branch)]
[(else_clause) (switch_case) (switch_default) (ternary_expression) (augmented_assignment_expression)] @branch
(binary_expression right: (parenthesized_expression) @branch)

(return_statement (_) @return)
(arrow_function body: (_) @return (#not-match? @return "^\\{"))

; Docs, ranges and flags

((comment) @comment (#not-match? @comment "^/\\*\\*|^//+ *(eslint|@ts-|prettier-|biome-|<reference)"))
((comment) @comment.typed (#match? @comment.typed "^/\\*\\*"))
((comment) @comment.typed @source (#match? @source "^/\\*\\*(?s:.*)@(typedef|callback|import)\\b"))
(decorator) @decorator

(export_statement declaration: (_) @inner @is.exported) @wrapper
(export_statement (lexical_declaration (variable_declarator) @is.exported))
(export_statement (variable_declaration (variable_declarator) @is.exported))
[(lexical_declaration . (variable_declarator) @inner .) (variable_declaration . (variable_declarator) @inner .)] @wrapper
(expression_statement (assignment_expression) @inner) @wrapper
(lexical_declaration "const" (variable_declarator) @is.constant)
(variable_declarator !value) @is.declaration
(method_definition "static") @is.static
[(method_definition "async") (function_declaration "async") (function_expression "async") (arrow_function "async")] @is.async

; Imports

(import_statement (import_clause (identifier) @name @definition.import) source: (_) @source (#set! path "default"))
(import_statement (import_clause (namespace_import (identifier) @name) @definition.import) source: (_) @source)
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @path alias: (_)? @name) @definition.import))
  source: (_) @source)
(import_statement source: (_) @source) @import

(variable_declarator
  name: (_) @name
  value: [(call_expression function: (identifier) @_callee arguments: (arguments . (string) .))
          (member_expression object: (call_expression function: (identifier) @_callee))] @value
  (#eq? @_callee "require")) @definition.import

; Exports. `module.exports = …` and `export = …` define the name `module.exports`.

(export_statement
  (export_clause (export_specifier name: (_) @path alias: (_)? @name) @definition.import @is.exported @is.hidden)
  source: (_) @source)
(export_statement
  (export_clause (export_specifier name: (_) @path alias: (_)? @name) @definition.alias @is.exported @is.hidden)
  !source)
(export_statement (namespace_export (_) @name) @definition.import @is.exported @is.hidden source: (_) @source)
(export_statement "*" source: (_) @source (#set! name "*")) @definition.wildcard @is.exported @is.hidden
(export_statement source: (_) @source) @import

(export_statement "default" @definition.alias @is.exported @is.hidden declaration: (_ name: (_) @path) (#set! name "default"))
(export_statement "default" value: [(identifier) (member_expression)] @value (#set! name "default")) @definition.alias @is.exported @is.hidden
(export_statement "default" value: (_) @value (#set! name "default")) @definition.variable @is.exported @is.hidden

(assignment_expression
  left: (member_expression) @_left
  right: (_) @value
  (#eq? @_left "module.exports")
  (#set! name "module.exports")
  (#set! scope "file")) @definition.variable @is.exported @is.hidden
(assignment_expression
  left: (member_expression object: (_) @_object property: (_) @name)
  right: [(identifier) (member_expression)] @value
  (#any-of? @_object "exports" "module.exports")
  (#set! scope "file")) @definition.alias @is.exported @is.hidden
(assignment_expression
  left: (member_expression object: (_) @_object property: (_) @name)
  right: (_) @value
  (#any-of? @_object "exports" "module.exports")
  (#not-match? @value "^(exports\\.[\\w$]+ = )*void 0$")
  (#set! scope "file")) @definition.variable @is.exported @is.hidden

; Assignments and destructuring

(assignment_expression
  left: (member_expression object: (_) @_object) @name
  right: (_) @value
  (#not-any-of? @_object "exports" "module.exports" "module")) @definition.variable
(assignment_expression left: [(identifier) (object_pattern) (array_pattern)] @name right: (_) @value) @definition.assignment
(augmented_assignment_expression left: (identifier) @name operator: ["??=" "||="] right: (_) @value) @definition.assignment
(augmented_assignment_expression left: (_) @is.written)
(update_expression argument: (_) @is.written)

(for_in_statement kind: _ left: (_) @name "of" right: (_) @value (#set! unwrap "element")) @definition.variable
(for_in_statement kind: _ left: (_) @name @definition.variable)
(catch_clause parameter: (_) @name @definition.variable)
(arrow_function parameter: (identifier) @name @definition.parameter)

(object_pattern (_)* @name) @pattern
(shorthand_property_identifier_pattern) @pattern @path
(pair_pattern key: (_) @path value: (_) @name) @pattern
(object_assignment_pattern left: (_) @name) @pattern
(assignment_pattern left: (_) @name right: (_) @value) @pattern @is.optional
(array_pattern [(_) ","]* @item) @pattern
(rest_pattern (_) @name) @pattern @is.variadic

; Objects, and classes made of prototypes: each way to give A a prototype defines `A.prototype`.

(object) @definition.object
(object (shorthand_property_identifier) @name @value @definition.field)
(pair key: (_) @name value: (_) @value) @definition.field
(object (spread_element (_) @supertype._spread @value))

(call_expression
  function: (_) @_callee
  arguments: (arguments . (identifier) @owner . (_) @value .)
  (#any-of? @_callee "inherits" "util.inherits")
  (#set! name "prototype")) @definition.variable @is.hidden
(call_expression
  function: (_) @_callee
  arguments: (arguments . (member_expression object: (_) @owner property: (_) @_property) . (_) @value)
  (#any-of? @_callee "Object.setPrototypeOf" "Object.assign")
  (#eq? @_property "prototype")
  (#set! name "prototype")) @definition.variable @is.hidden

; The name of a function or class expression is in scope only inside it.
[(function_expression name: (_) @name @definition.alias) (class name: (_) @name @definition.alias)] @value

; Narrowing

(if_statement condition: (_) @condition consequence: (_) @then alternative: (_)? @else)
(if_statement
  condition: (_) @condition
  consequence: [(return_statement) (throw_statement) (continue_statement) (break_statement)
                (statement_block [(return_statement) (throw_statement) (continue_statement) (break_statement)] .)]) @after
(ternary_expression condition: (_) @condition consequence: (_) @then alternative: (_) @else)
(while_statement condition: (_) @condition body: (_) @then)
(binary_expression left: (_) @condition operator: "&&" right: (_) @then)
(binary_expression left: (_) @condition operator: "||" right: (_) @else)

(binary_expression left: (_) @tested operator: "instanceof" right: (_) @value) @guard
(binary_expression left: (_) @and operator: "&&" right: (_) @and) @guard
(binary_expression left: (_) @or operator: "||" right: (_) @or) @guard
(unary_expression operator: "!" argument: (_) @not) @guard
(parenthesized_expression (_) @inner) @guard
(call_expression arguments: (arguments . [(identifier) (member_expression)] @tested)) @guard @value

; A field's value picks among the options of a union. A case that another falls into could be either.
(binary_expression left: (member_expression object: (_) @tested) operator: ["===" "=="] right: (string)) @guard @value
(binary_expression left: (member_expression object: (_) @tested) operator: ["!==" "!="] right: (string)) @guard.negated @value
(switch_statement
  value: (parenthesized_expression (member_expression object: (_) @tested))
  body: [(switch_body . (switch_case) @narrow @value) (switch_body (switch_case body: (_) .) . (switch_case) @narrow @value)])
([(binary_expression left: (member_expression) operator: ["===" "==" "!==" "!="] right: (string) @name)
  (switch_case value: (string) @name)] @expression.literal
 (#set! type "Discriminant"))

; Expressions

[(identifier) (shorthand_property_identifier)] @expression.name
(member_expression object: (_) @object property: (_) @name) @expression.member
(subscript_expression object: (_) @object index: (string . (string_fragment) @name .)) @expression.member
(subscript_expression object: (_) @value index: (_) @argument (#set! unwrap "index")) @expression.unwrap
(call_expression
  function: (identifier) @_callee
  arguments: (arguments . [(string) (template_string . (string_fragment) .)] @source .)
  (#eq? @_callee "require")
  (#set! form "require")) @expression.import
(call_expression
  function: (import)
  arguments: (arguments . [(string) (template_string . (string_fragment) .)] @source)
  (#set! form "dynamic")) @expression.import
(call_expression function: (import)) @expression.unknown
(this) @expression.self
(super) @expression.super
(await_expression (_) @value (#set! unwrap "await")) @expression.unwrap
(parenthesized_expression (_) @value (#set! form "annotated")) @expression.same
[(sequence_expression (_) @value .) (assignment_expression right: (_) @value)] @expression.same
(augmented_assignment_expression left: (_) @value operator: ["??=" "||="] right: (_) @value) @expression.union
(ternary_expression consequence: (_) @value alternative: (_) @value) @expression.union
(binary_expression left: (_) @value operator: ["||" "??"] right: (_) @value) @expression.union
(binary_expression operator: "&&" right: (_) @value) @expression.same
(spread_element (_) @value) @expression.spread
(array (_)* @argument (#set! type "Array")) @expression.tuple
([(string) (template_string)] @expression.literal (#set! type "String"))
(binary_expression [(string) (template_string)] "+" (#set! type "String")) @expression.literal
((number) @expression.literal @name (#set! type "Number"))
((regex) @expression.literal (#set! type "RegExp"))
([(true) (false)] @expression.literal (#set! type "Boolean"))
[(null) (undefined) (unary_expression operator: "void")] @expression.literal
