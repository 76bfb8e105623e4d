; A function is global wherever it is written.

(function_definition name: (_) @name body: (_) @body (#set! scope "file")) @definition.function
[(subshell) (command_substitution)] @scope
[(if_statement (_) @branch) (case_item) @branch (do_group) @branch (list (_) . (_) @branch)]
((comment) @comment.typed @source (#match? @source "^#\\s*shellcheck\\s.*source="))
((comment) @comment (#not-match? @comment "^#!"))

; Variables

(command (variable_assignment name: (_) @ignore))
(declaration_command (variable_assignment) @inner) @wrapper
(declaration_command "readonly" (variable_assignment name: (variable_name) @name value: (_)? @value) @definition.constant
  (#set! scope "file"))
(declaration_command "export" (variable_assignment name: (variable_name) @name value: (_)? @value) @definition.variable
  (#set! scope "file"))
(declaration_command (word) @_option (variable_assignment name: (variable_name) @name value: (_)? @value) @definition.variable
  (#match? @_option "^-\\w*g") (#set! scope "file"))
(declaration_command (variable_assignment name: (variable_name) @name value: (_)? @value) @definition.variable)
(declaration_command ["local" "declare" "typeset"] (word)? @_option (variable_name) @name @definition.variable @is.declaration
  (#not-match? @_option "^-\\w*[fFp]"))
(program [(variable_assignment name: (variable_name) @name "=" value: (_)? @value) @definition.variable
          (_ (variable_assignment name: (variable_name) @name "=" value: (_)? @value) @definition.variable) @_around]
  (#not-match? @_around "^\\w+="))
; A script's folder may be worked out anywhere, and `source` needs it.
((variable_assignment name: (variable_name) @name "=" value: (_) @value) @definition.variable
  (#match? @value "dirname|BASH_SOURCE|\\{0%") (#set! scope "existing"))
(variable_assignment name: (variable_name) @name "=" value: (_)? @value) @definition.assignment
[(variable_assignment name: (variable_name) @name "+=") (for_statement variable: (_) @name)] @definition.assignment

; The rules read a path from its text. The words of `source` are linked too, for the variables and commands in them.

(command name: (command_name (word) @_command) . argument: (_) @source
  (#any-of? @_command "source" ".") (#set! name "*")) @definition.wildcard
(program (command name: (command_name (word) @_command) . argument: (_) @source .) @definition.wildcard
  (#eq? @_command "load") (#match? @source "helper|common|setup|support|\\.bash") (#set! name "*") (#set! form "load"))

(command name: (command_name (word) @name) argument: (_)* @argument (#any-of? @name "source" "." "dirname" "cd")) @expression.call
(command name: (command_name (word) @_command) argument: (word) @name . argument: (_) @_signal
  (#eq? @_command "trap") (#match? @name "^\\w") (#match? @_signal "^[A-Z0-9]")) @expression.call
(command name: (command_name (word) @_command) argument: (word) @_option . argument: (word) @name
  (#any-of? @_command "complete" "compgen") (#eq? @_option "-F")) @expression.call
(command name: (command_name (word) @_command) . argument: (word) @name
  (#any-of? @_command "time" "coproc" "eval") (#match? @name "^\\w")) @expression.call
(command name: (command_name (word) @name) (#not-match? @name "^[][{}]")) @expression.call

; `export -f name` and `unset -f name` are about a function.
([(declaration_command (word) @_option (variable_name) @is.called) (unset_command (word) @_option (variable_name) @is.called)]
  (#match? @_option "^-\\w*[fF]"))
((variable_name) @expression.name (#not-match? @expression.name "^\\d"))
[(string (_)* @argument) (concatenation (_)* @argument) (simple_expansion (_)* @argument) (expansion (_)* @argument)
 (command_substitution (_)* @argument) (list (_)* @argument) (subscript (_)* @argument) (word) (raw_string)]
  @name @expression.literal
