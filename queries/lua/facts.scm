; What has the form `set` assigns to a local in reach, or else to a global: the rules tell which. `ensure` is the same
; for `T = T or {}`.

(function_declaration "local" name: (_) @name ["end" (block) (comment)] @body) @definition.function @is.private
(function_declaration name: (identifier) @name ["end" (block) (comment)] @body (#set! scope "file") (#set! form "set"))
  @definition.function
(function_declaration name: (method_index_expression) @name ["end" (block) (comment)] @body (#set! form "method"))
  @definition.method
(function_declaration name: (_) @name ["end" (block) (comment)] @body) @definition.function
(function_definition ["end" (block) (comment)] @body) @definition.function
(parameters name: (_) @name @definition.parameter)
(parameters (vararg_expression) @name @definition.parameter @is.variadic)
(return_statement (expression_list . (_) @return))
[(do_statement) (while_statement) (repeat_statement) (for_statement) (elseif_statement) (else_statement)] @scope
(if_statement consequence: (_) @scope)

; Tables

(table_constructor) @definition.object
((field name: (identifier) @name value: (_) @value) @definition.field (#not-match? @definition.field "^\\["))
(field name: (string content: (_) @name) value: (function_definition) @value) @definition.field
; The rows of a list are data, and no part of an outline.
(field !name value: (table_constructor (field) @is.hidden))

; Modules. What a file returns is known to its importers by a name of their choosing.

(chunk (return_statement (expression_list . (_) @value)) @definition.variable @is.hidden (#set! name "default"))
(variable_declaration
  (assignment_statement
    (variable_list . (identifier) @name)
    (expression_list . (function_call name: (identifier) @_function arguments: (_ . (string content: (_) @source) .))))
  (#eq? @_function "require")) @definition.import
(variable_declaration
  (assignment_statement
    (variable_list . (identifier) . (identifier) @name)
    (expression_list . (function_call name: (identifier) @_function
      arguments: (_ . (identifier) @_called . (string content: (_) @source) .))))
  (#eq? @_function "pcall") (#eq? @_called "require")) @definition.import

; Locals

(variable_declaration) @is.private
(variable_declaration (variable_list name: (_) @name)) @definition.variable @is.declaration
(chunk (variable_declaration (assignment_statement
    (variable_list . (_) @name .)
    (expression_list . (function_call name: (identifier) @_function arguments: (_ . (table_constructor) @value)))))
  @definition.variable (#eq? @_function "setmetatable"))
(variable_declaration
  [(assignment_statement (variable_list . (_) @name) (expression_list . (_) @value))
   (assignment_statement (variable_list . (_) . (identifier) @name) (expression_list . (_) . (_) @value))
   (assignment_statement (variable_list . (_) . (_) . (identifier) @name) (expression_list . (_) . (_) . (_) @value))])
  @definition.variable
(variable_declaration (assignment_statement (variable_list name: (_) @name))) @definition.variable
(for_generic_clause
  (variable_list . (_) . (_) @name @definition.variable)
  (expression_list . (function_call name: (identifier) @_function arguments: (_ . (_) @value)))
  (#any-of? @_function "pairs" "ipairs") (#set! unwrap "element"))
[(for_generic_clause (variable_list name: (_) @name @definition.variable))
 (for_numeric_clause name: (_) @name @definition.variable)]

; Assignments

(assignment_statement
  (variable_list . [(identifier) (dot_index_expression)] @name .)
  (expression_list . (binary_expression left: (_) @_old "or" right: (table_constructor) @value))
  (#eq? @name @_old) (#set! form "ensure") (#set! scope "global")) @definition.variable
(chunk (assignment_statement
    (variable_list . [(identifier) (dot_index_expression)] @name .)
    (expression_list . (function_call name: (identifier) @_function arguments: (_ . (table_constructor) @value))))
  @definition.variable (#eq? @_function "setmetatable") (#set! form "set"))
(assignment_statement (variable_list . (identifier) @name .) (expression_list . (function_definition) @value)
  (#set! scope "file") (#set! form "set")) @definition.variable
(assignment_statement
  (variable_list . (bracket_index_expression field: (string)) @name .) (expression_list . (function_definition) @value))
  @definition.variable
([(assignment_statement (variable_list . [(identifier) (dot_index_expression)] @name) (expression_list . (_) @value))
  (assignment_statement
    (variable_list . (_) . [(identifier) (dot_index_expression)] @name) (expression_list . (_) . (_) @value))]
  @definition.variable (#set! form "set") (#set! scope "global"))
(assignment_statement (variable_list [(identifier) (dot_index_expression)] @name)
  (#set! form "set") (#set! scope "global")) @definition.variable

; Comments. Each LuaLS class and field is a mark, which the rules find in all files by this name. Answers show no
; definition of this kind.

([(block (comment) @comment.typed) (function_declaration (comment) @comment.typed)
  (function_definition (comment) @comment.typed) (if_statement (comment) @comment.typed)
  (for_statement (comment) @comment.typed)]
  (#match? @comment.typed "^---\\s*@type\\s"))
(comment) @comment
((comment) @definition.package @value
  (#match? @value "^---\\s*@(class|field)\\s") (#set! name "@class") (#set! scope "file"))
(comment) @name @expression.literal

; Expressions

(function_call name: (identifier) @_function arguments: (_ . (string content: (_) @source) .)
  (#eq? @_function "require")) @expression.import
(function_call name: (identifier) @_function arguments: (_ . (string content: (_) @source) .)
  (#any-of? @_function "dofile" "loadfile") (#set! form "file")) @expression.import
(function_call name: (identifier) @_function arguments: (_ . (identifier) @_called . (string content: (_) @source) .)
  (#eq? @_function "pcall") (#eq? @_called "require")) @expression.import
(function_call name: (method_index_expression) @callee arguments: (_ (_)* @argument) (#set! form "method")) @expression.call
(function_call name: (_) @callee arguments: (_ (_)* @argument)) @expression.call
(dot_index_expression table: (_) @object field: (_) @name) @expression.member
(method_index_expression table: (_) @object method: (_) @name) @expression.member
(bracket_index_expression table: (_) @object field: (string content: (_) @name)) @expression.member
(bracket_index_expression table: (_) @value (#set! unwrap "element")) @expression.unwrap
(identifier) @expression.name

; An assigned name is a definition and a reference at once.
(variable_list . (identifier) @name) @expression.name @is.written
[(variable_declaration [(variable_list) @ignore.shallow (assignment_statement (variable_list) @ignore.shallow)])
 (for_generic_clause (variable_list) @ignore.shallow)]
[(label_statement) (goto_statement) (attribute)] @ignore

[(parenthesized_expression (_) @value) (binary_expression "and" right: (_) @value)] @expression.same
(binary_expression left: (_) @value "or" right: (_) @value) @expression.union
[(nil) (false)] @expression.literal
([(string) (binary_expression "..")] @expression.literal (#set! type "string"))
((number) @expression.literal (#set! type "number"))
