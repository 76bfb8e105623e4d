; All of Elixir is written as calls, so a definition is told by the name that is called. Every `do` block is a scope
; for variables, aliases and imports; definitions go to the module or `quote` around it.

[(do_block) (stab_clause)] @scope
(call target: (identifier) @_form (#any-of? @_form "for" "with")) @scope
(call target: (identifier) @ignore.shallow)

; Modules

(call target: (identifier) @_form (arguments . [(alias) (dot)] @name) (do_block)? @body
  (#eq? @_form "defmodule") (#set! split ".") (#set! scope "function")) @definition.module
(call target: (identifier) @_form (#eq? @_form "defmodule") (#set! scope "function")) @definition.module
(call target: (identifier) @_form (arguments . [(alias) (dot)] @name) (do_block)? @body
  (#eq? @_form "defprotocol") (#set! split ".") (#set! scope "function")) @definition.interface
(call target: (identifier) @_form (arguments (keywords (pair key: (_) @_key value: (_) @owner)))
  (#eq? @_form "defimpl") (#match? @_key "^for:") (#set! scope "function")) @definition.extension
(call target: (identifier) @_form @owner (#eq? @_form "defimpl") (#set! scope "function")) @definition.extension
(call target: (identifier) @_form (#eq? @_form "quote") (#set! form "quote") (#set! scope "function")) @definition.object
(call target: (identifier) @_form (arguments [(call) (binary_operator)])
  (#any-of? @_form "unquote" "unquote_splicing") (#set! form "unquote")) @definition.object

(call target: (identifier) @_form (arguments . (_) @supertype.implements @value) (#eq? @_form "defimpl"))
(unary_operator "@" operand: (call target: (identifier) @_name (arguments . (_) @supertype.implements @value))
  (#eq? @_name "behaviour"))

; Directives. `require` binds nothing unless it has `as:`. A function of the project may have one of these names too.

(call target: (identifier) @_form (arguments . (dot left: (_) @value right: (tuple (alias) @path)))
  (#eq? @_form "alias") (#set! split ".")) @definition.import
(call target: (identifier) @_form (arguments . (dot left: (_) @value right: (tuple (alias) @path)))
  (#eq? @_form "require") (#set! split ".")) @definition.import @is.hidden
(call target: (identifier) @_form (arguments . (dot left: (_) @value right: (tuple (alias) @path)))
  (#eq? @_form "import") (#set! name "*")) @definition.wildcard
(call target: (identifier) @_form (arguments . (_) @path (keywords (pair key: (_) @_key value: (alias) @name)))
  (#any-of? @_form "alias" "require") (#match? @_key "^as:")) @definition.import
(call target: (identifier) @_form (arguments . (_) @path) @_arguments
  (#eq? @_form "alias") (#match? @path "^([A-Z:]|__MODULE__|unquote)") (#not-match? @_arguments "\\{|\\bas:\\s+[A-Z]")
  (#set! split ".")) @definition.import
(call target: (identifier) @_form (arguments . (_) @path) @_arguments
  (#eq? @_form "require") (#match? @path "^([A-Z:]|__MODULE__|unquote)") (#not-match? @_arguments "\\{|\\bas:\\s+[A-Z]")
  (#set! split ".")) @definition.import @is.hidden
(call target: (identifier) @_form (arguments . (_) @path (keywords (pair key: (_) @_key value: (list))))
  (#eq? @_form "import") (#match? @_key "^only:") (#set! name "*") (#set! form "only")) @definition.wildcard
(call target: (identifier) @_form (arguments . (_) @path)
  (#eq? @_form "import") (#match? @path "^([A-Z:]|__MODULE__|unquote)[^{]*$") (#set! name "*")) @definition.wildcard
(call target: (identifier) @_form (arguments . (_) @path)
  (#eq? @_form "use") (#match? @path "^([A-Z:]|__MODULE__|unquote)") (#set! name "*") (#set! form "use")) @definition.wildcard

; The entries of `only:` and `except:`, with the arity as their type
(call target: (identifier) @_form
  (arguments . (_) @qualifier (keywords (pair value: (list (keywords (pair key: (keyword) @inner @is.imported))))))
  (#eq? @_form "import"))
(call target: (identifier) @_form
  (arguments (keywords (pair value: (list (keywords
    (pair key: (keyword) @name @value value: (integer) @type) @definition.alias @is.hidden)))))
  (#eq? @_form "import") (#set! trim ": \t\r\n"))

; Functions. Each clause is a definition, and one whose name is computed has none.

(call target: (identifier) @_form
  (arguments .
    [(identifier) @name (call target: (identifier) @name)
     (binary_operator left: [(identifier) @name (call target: (identifier) @name) (binary_operator operator: _ @name)] "when")
     (binary_operator operator: _ @name) (unary_operator operator: _ @name)]
    ","? @body)
  (do_block)? @body
  (#any-of? @_form "def" "defp" "defn" "defnp") (#not-any-of? @name "unquote" "when")
  (#set! scope "function")) @definition.function
(call target: (identifier) @_form
  (arguments .
    [(identifier) @name (call target: (identifier) @name)
     (binary_operator left: [(identifier) @name (call target: (identifier) @name) (binary_operator operator: _ @name)] "when")
     (binary_operator operator: _ @name) (unary_operator operator: _ @name)]
    ","? @body)
  (do_block)? @body
  (#any-of? @_form "defmacro" "defmacrop" "defguard" "defguardp") (#not-any-of? @name "unquote" "when")
  (#set! scope "function")) @definition.macro
(call target: (identifier) @_form (arguments . [(identifier) @name (call target: (identifier) @name)])
  (#eq? @_form "defdelegate") (#set! scope "function")) @definition.function
(call target: (identifier) @_form (#any-of? @_form "def" "defp" "defmacro" "defmacrop") (#set! scope "function"))
  @definition.function
(call target: (identifier) @_form (#any-of? @_form "defp" "defnp" "defmacrop" "defguardp")) @is.private

(call target: (identifier) @_form (arguments . [(call) @ignore.shallow (binary_operator left: (call) @ignore.shallow "when")])
  (#match? @_form "^def(n?p?|macrop?|guardp?|delegate)$"))
(call target: (identifier) @_form
  (arguments . [(call target: [(identifier) (call)] @_name (arguments (_) @name @definition.parameter))
                (binary_operator left: (call target: (_) @_name (arguments (_) @name @definition.parameter)) "when")])
  (#match? @_form "^def(n?p?|macrop?|guardp?|delegate)$") (#not-eq? @_name "unquote"))

(call target: (identifier) @_form
  (arguments . [(list (atom) @name @definition.field) (list (keywords (pair key: (keyword) @name) @definition.field))
                (keywords (pair key: (keyword) @name) @definition.field)])
  (#any-of? @_form "defstruct" "defexception") (#set! strip ":") (#set! trim ": \t\r\n") (#set! scope "function"))

; Attributes. What looks like a call within a type or a callback is a type.

(unary_operator "@" operand: (call) @ignore.shallow)
(unary_operator "@" operand: (call target: (identifier) @_name (arguments . [(string) (sigil)] @doc))
  (#eq? @_name "moduledoc"))
((unary_operator "@" operand: (call target: (identifier) @_name (arguments . [(string) (sigil)]))) @comment
  (#any-of? @_name "doc" "typedoc"))
((unary_operator "@") @decorator
  (#match? @decorator "^@((spec|impl|deprecated|dialyzer|decorate)\\b|(type)?doc[ (]+(false|\\w+:))"))
(do_block (unary_operator) @_attribute . (comment) @decorator (#match? @_attribute "^@(doc|spec|impl)\\b"))
(comment) @comment
([(do_block (unary_operator) @_attribute . (call) @is.override)
  (do_block (unary_operator) @_attribute . (unary_operator) . (call) @is.override)]
  (#match? @_attribute "^@impl\\b") (#not-match? @_attribute "false"))

(unary_operator "@" operand: (call target: (identifier) @_name
  (arguments . (binary_operator left: [(identifier) @name (call target: (identifier) @name)] "::")))
  (#any-of? @_name "type" "typep" "opaque") (#set! scope "function")) @definition.type
(unary_operator "@" operand: (call target: (identifier) @_name) (#eq? @_name "typep")) @is.private
(unary_operator "@" operand: (call target: (identifier) @_name
  (arguments . [(binary_operator left: [(identifier) @name (call target: (identifier) @name)] "::")
                (binary_operator left: (binary_operator left: (call target: (identifier) @name) "::") "when")]))
  (#any-of? @_name "callback" "macrocallback") (#set! scope "function")) @definition.function @is.abstract
(unary_operator "@" operand: (call target: (identifier) @_name
  (arguments . [(binary_operator left: (call (arguments (_) @definition.parameter)) "::")
                (binary_operator left: (binary_operator left: (call (arguments (_) @definition.parameter)) "::") "when")]))
  (#any-of? @_name "callback" "macrocallback"))
(unary_operator "@" operand: (call target: (identifier) @_name
  (arguments . [(binary_operator left: (call) @ignore.shallow "::")
                (binary_operator left: (binary_operator left: (call) @ignore.shallow "::") "when")]))
  (#any-of? @_name "type" "typep" "opaque" "callback" "macrocallback"))
(unary_operator "@" operand: (call target: (identifier) @_name) (#eq? @_name "spec")) @definition.type
; The head of a spec names its function.
(unary_operator "@" operand: (call target: (identifier) @_name
  (arguments . [(binary_operator left: (_) @is.declaration "::")
                (binary_operator left: (binary_operator left: (_) @is.declaration "::") "when")]))
  (#eq? @_name "spec"))

(unary_operator "@" operand: (call target: (identifier) @name (arguments . (_) @value))
  (#not-any-of? @name "doc" "moduledoc" "typedoc" "spec" "type" "typep" "opaque" "callback" "macrocallback" "impl"
    "behaviour" "deprecated" "derive" "dialyzer" "compile" "enforce_keys" "optional_callbacks" "before_compile"
    "after_compile" "after_verify" "on_definition" "on_load" "external_resource" "file" "vsn" "fallback_to_any" "nifs"
    "shortdoc" "recursive" "requirements" "preferred_cli_env" "tag" "moduletag" "describetag" "decorate")
  (#set! prefix "@") (#set! scope "function")) @definition.constant @is.private

; Variables. The clauses of `cond` and `after` hold tests and not patterns.

(binary_operator left: (_) @name "=" right: (_) @value) @definition.variable
(binary_operator left: (_) @name "<-" right: (_) @value (#set! unwrap "element")) @definition.variable
[(anonymous_function (stab_clause left: (_) @name @definition.variable))
 (else_block (stab_clause left: (_) @name @definition.variable))
 (rescue_block (stab_clause left: (_) @name @definition.variable))
 (catch_block (stab_clause left: (_) @name @definition.variable))]
(call target: (_) @_form (do_block (stab_clause left: (_) @name @definition.variable)) (#not-eq? @_form "cond"))
(call target: (identifier) @_form (arguments [(identifier) (map) (binary_operator "=")] @name @definition.variable .) (do_block)
  (#any-of? @_form "test" "setup" "setup_all"))
(call target: (identifier) @_form (#any-of? @_form "test" "setup" "setup_all")) @scope

(binary_operator left: (_) @name "\\\\") @pattern.variable @is.optional
(binary_operator left: (map (struct (alias) @type)) @name "=" right: (_) @name) @pattern.variable
(binary_operator left: (_) @name "=" right: (_) @name) @pattern.variable
(binary_operator left: (_) @name ["when" "in"]) @pattern.variable
[(binary_operator left: (_) @item "::") (binary_operator "=>" right: (_) @item) (pair value: (_) @item)
 (binary_operator left: (_) @item ["|" "<>" "++" ".." "//"] right: (_) @item) (struct (identifier) @item)
 (arguments (_)* @item) (tuple (_)* @item) (list (_)* @item) (bitstring (_)* @item) (keywords (_)* @item)
 (map (_)* @item) (map_content (_)* @item) (block (_)* @item)] @pattern.variable
((identifier) @pattern.variable (#match? @pattern.variable "^(_|__[A-Z]+__)$"))
[(alias) (atom) (quoted_atom) (integer) (float) (char) (boolean) (nil) (string) (charlist) (sigil) (call) (dot)
 (unary_operator) (binary_operator) (access_call)] @pattern.variable

; Calls. `receiver` marks one that a pipe gives its first argument to.

(binary_operator "|>" right: (call) @is.receiver)
(binary_operator left: (_) @argument "|>" right: (identifier) @name) @expression.call
(unary_operator "&" operand: (binary_operator left: (call) @ignore.shallow "/" right: (integer)) @_capture
  (#not-match? @_capture "[(&]"))
(unary_operator "&" operand: (binary_operator
    left: [(identifier) @name (call target: (dot left: (_) @object right: (identifier) @name) .)]
    "/" right: (integer) @argument)
  (#set! form "capture")) @expression.call
(call target: (identifier) @_form
  (arguments [(keywords (pair key: (_) @_to value: (_) @object) (pair key: (_) @_as value: (atom) @name))
              (keywords (pair key: (_) @_as value: (atom) @name) (pair key: (_) @_to value: (_) @object))])
  (#eq? @_form "defdelegate") (#match? @_to "^to:") (#match? @_as "^as:") (#set! strip ":") (#set! form "delegate"))
  @expression.call
(call target: (identifier) @_form
  (arguments . [(identifier) @name (call target: (identifier) @name)] (keywords (pair key: (_) @_to value: (_) @object)))
  (#eq? @_form "defdelegate") (#match? @_to "^to:") (#set! form "delegate")) @expression.call
(call target: (identifier) @_form (arguments . (identifier) @_module)
  (#eq? @_form "unquote") (#eq? @_module "__MODULE__") (#set! name "unquote(__MODULE__)")) @expression.name
(call target: (identifier) @_form
  (#any-of? @_form "def" "defp" "defn" "defnp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate" "defmodule"
    "defprotocol" "defimpl" "defstruct" "defexception" "defoverridable" "alias" "import" "require" "use" "quote" "unquote"
    "unquote_splicing" "case" "cond" "if" "unless" "for" "with" "try" "receive" "super")) @expression.unknown
(call target: (identifier) @name (arguments (_)* @argument)? (do_block)? @argument) @expression.call
(call target: (dot left: (_) @object right: (identifier) @name) (arguments (_)* @argument) (do_block)? @argument)
  @expression.call
(call target: (dot left: [(alias) (atom) (dot) (unary_operator "@")] @object right: (identifier) @name) (do_block)? @argument)
  @expression.call
(call target: (dot left: (identifier) @object right: (identifier) @name) (#eq? @object "__MODULE__")) @expression.call
(call target: (dot left: (_) @object right: (identifier) @name)) @expression.member

; Names. A keyword is a hidden name, which means something only as a struct's key or an imported function.

((alias) @expression.name (#set! split "."))
(dot left: (_) @object right: (alias) @name (#set! split ".")) @expression.member
(unary_operator "@" operand: (identifier) @name (#set! prefix "@")) @expression.name
((identifier) @expression.name (#not-eq? @expression.name "_"))
((keyword) @expression.name @is.hidden (#not-match? @expression.name "^(do|else):") (#set! trim ": \t\r\n"))
(map (struct (_) @qualifier)
  (map_content [(keywords (pair key: (keyword) @inner)) (binary_operator "|" right: (keywords (pair key: (keyword) @inner)))]))
(map (struct (alias) @type)) @expression.cast
[(atom) (integer)] @name @expression.literal
