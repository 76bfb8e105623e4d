; Classes and modules

(class name: (scope_resolution !scope name: (_) @name) body: (_)? @body (#set! scope "file")) @definition.class
(class name: (_) @name body: (_)? @body) @definition.class
(module name: (scope_resolution !scope name: (_) @name) body: (_)? @body (#set! scope "file")) @definition.module
(module name: (_) @name body: (_)? @body) @definition.module
(singleton_class value: (_) @owner body: (_)? @body) @definition.extension
(call !receiver method: (identifier) @_name block: (_) @definition.module
  (#eq? @_name "class_methods") (#set! name "ClassMethods"))

; `Point = Struct.new(:x, :y) do … end`
(assignment left: (constant) @name right: (call receiver: (constant) @_type block: (_) @definition.class) @_value
  (#any-of? @_type "Class" "Struct" "Data") (#match? @_value "^\\w+\\.(new|define)\\b"))
(assignment left: (constant) @name right: (call receiver: (constant) @_type block: (_) @definition.module) @_value
  (#eq? @_type "Module") (#match? @_value "^Module\\.new\\b"))
(assignment left: (constant) right: (call receiver: (constant) block: (_) @inner) @_value
  (#match? @_value "^(Class|Struct|Data|Module)\\.(new|define)\\b")) @wrapper.scope
(assignment left: (constant) @name right: (call receiver: (constant) !block) @_value
  (#match? @_value "^(Class|Struct|Data|Module)\\.(new|define)\\b")) @definition.class
(assignment
  left: (constant)
  right: (call receiver: (constant) arguments: (argument_list . (_) @supertype.extends @value)) @_value
  (#match? @_value "^Class\\.new\\b"))
([(assignment left: (constant) right: (call arguments: (argument_list (simple_symbol) @name @definition.method)) @_value)
  (superclass (call arguments: (argument_list (simple_symbol) @name @definition.method)) @_value)]
  (#match? @_value "^(Struct\\.new|Data\\.define)\\b") (#set! strip ":"))

; Mixins. What a hook such as `included` extends is lent to the class that includes the module.

(superclass (_) @supertype.extends @value)
([(class body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype.include @value))))
  (module body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype.include @value))))
  (singleton_class body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype.include @value))))
  (if_modifier body: (call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @supertype.include @value)))
  (unless_modifier body: (call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @supertype.include @value)))
  (then (call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @supertype.include @value)))
  (else (call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @supertype.include @value)))
  (begin (call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @supertype.include @value)))]
  (#eq? @_name "include"))
([(class body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype.prepend @value))))
  (module body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype.prepend @value))))
  (singleton_class body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype.prepend @value))))]
  (#eq? @_name "prepend"))
(module body: (_ (call !receiver method: (_) @_name arguments: (_ (self) @supertype._extend @value))) (#eq? @_name "extend"))
([(class body: (_ (call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @supertype.extend @value))))
  (module body: (_ (call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @supertype.extend @value))))]
  (#eq? @_name "extend"))
(call !receiver method: (_) @_hook
  block: (_ body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype._include @value))))
  (#eq? @_hook "included") (#eq? @_name "include"))
(call !receiver method: (_) @_hook
  block: (_ body: (_ (call !receiver method: (_) @_name arguments: (_ (_) @supertype._lend @value))))
  (#eq? @_hook "included") (#eq? @_name "extend"))
([(singleton_method name: (_) @_hook body: (_ (call receiver: (identifier) method: (_) @_name arguments: (_ (_) @supertype._lend @value))))
  (method name: (_) @_hook body: (_ (call receiver: (identifier) method: (_) @_name arguments: (_ (_) @supertype._lend @value))))]
  (#any-of? @_hook "included" "prepended") (#eq? @_name "extend"))
(singleton_method name: (_) @_hook
  body: (_ (call receiver: (identifier) method: (_) @_name arguments: (_ (_) @supertype._include @value)))
  (#eq? @_hook "included") (#eq? @_name "include"))

; A mixin that is applied from outside as the file loads. The rules find all of them by this name, and answers
; show no definition of this kind.
([(program (call receiver: [(constant) (scope_resolution)]) @definition.package @value)
  (module body: (_ (call receiver: [(constant) (scope_resolution)]) @definition.package @value))
  (class body: (_ (call receiver: [(constant) (scope_resolution)]) @definition.package @value))]
  (#match? @value "^[\\w:]+\\.((send|__send__)[( ]+:)?(include|prepend|extend)[(, ]+[A-Z:]")
  (#set! name "::") (#set! scope "file"))
(program (call !receiver method: (_) @_name) @definition.package @value
  (#eq? @_name "include") (#set! name "::"))

; Methods

(program (method name: (_) @name body: (_)? @body) @definition.function)
(call !receiver method: (_) @_hook block: (_ body: (_ (method name: (_) @name body: (_)? @body) @definition.method))
  (#any-of? @_hook "included" "prepended") (#set! scope "type"))
(call !receiver method: (_) @_hook
  block: (_ body: (_ (singleton_method object: (self) name: (_) @name body: (_)? @body) @definition.method @is.static))
  (#any-of? @_hook "included" "prepended") (#set! scope "type") (#set! form "lent"))
(method name: (identifier) @name body: (_)? @body (#eq? @name "initialize")) @definition.constructor
(method name: (_) @name body: (_)? @body) @definition.method
(singleton_method object: (self) name: (_) @name body: (_)? @body) @definition.method @is.static @is.public
(singleton_method object: (_) @owner name: (_) @name body: (_)? @body) @definition.method
(singleton_class body: (_ (method) @is.static))
(setter name: (_) @ignore)

(call !receiver method: (_) @_macro arguments: (_ [(simple_symbol) (string)] @name @definition.method)
  (#any-of? @_macro "attr" "attr_reader" "attr_accessor") (#set! strip ":") (#set! scope "type") (#set! form "reader"))
(call !receiver method: (_) @_macro arguments: (_ [(simple_symbol) (string)] @name @definition.method)
  (#any-of? @_macro "attr_writer" "attr_accessor") (#set! strip ":") (#set! suffix "=") (#set! scope "type"))
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @definition.method) @_arguments
  (#eq? @_macro "delegate") (#not-match? @_arguments "prefix") (#set! strip ":") (#set! scope "type"))
(call !receiver method: (_) @_macro arguments: (_ . (_) (simple_symbol) @name @definition.method)
  (#eq? @_macro "def_delegators") (#set! strip ":") (#set! scope "type"))
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @definition.method .)
  (#eq? @_macro "def_delegator") (#set! strip ":") (#set! scope "type"))
(call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name) block: (_) @definition.method
  (#eq? @_macro "define_method") (#set! strip ":") (#set! scope "type"))
(alias name: [(identifier) (simple_symbol) (operator) (setter) (constant)] @name (#set! strip ":") (#set! form "alias"))
  @definition.method @value
(call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name . (simple_symbol))
  (#eq? @_macro "alias_method") (#set! strip ":") (#set! scope "type") (#set! form "alias")) @definition.method @value

(body_statement (identifier) @section.private (#eq? @section.private "private"))
(body_statement (identifier) @section.protected (#eq? @section.protected "protected"))
(body_statement (identifier) @section.public (#eq? @section.public "public"))
(body_statement (identifier) @section.exported (#eq? @section.exported "module_function"))
(call !receiver method: (_) @_name arguments: (_ [(method) (singleton_method)] @inner)) @wrapper
(call !receiver method: (_) @_name arguments: (_ [(method) @is.private (call arguments: (_ (simple_symbol) @is.private))])
  (#eq? @_name "private"))
(call !receiver method: (_) @_name arguments: (_ (method) @is.protected) (#eq? @_name "protected"))
(call !receiver method: (_) @_name arguments: (_ (method) @is.public) (#eq? @_name "public"))
(call !receiver method: (_) @_name arguments: (_ (method) @is.exported) (#eq? @_name "module_function"))
(comment) @comment

; Fallbacks: methods for an older Ruby, another engine or platform, or a missing feature.
([(if condition: (_) @_test consequence: (_ [(method) (singleton_method) (alias)] @is.optional))
  (elsif condition: (_) @_test consequence: (_ [(method) (singleton_method) (alias)] @is.optional))
  (unless condition: (_) @_test alternative: (else [(method) (singleton_method) (alias)] @is.optional))]
  (#match? @_test "RUBY_VERSION\\S* *(<|==|=~)|(?i:java|jruby|truffle|rbx|rubinius|mswin|mingw|windows)")
  (#not-match? @_test "!|\\bnot\\b"))
([(if condition: (_) @_test alternative: [(else [(method) (singleton_method) (alias)] @is.optional)
                                          (elsif (then [(method) (singleton_method) (alias)] @is.optional))
                                          (elsif (else [(method) (singleton_method) (alias)] @is.optional))])
  (unless condition: (_) @_test consequence: (_ [(method) (singleton_method) (alias)] @is.optional))]
  (#match? @_test "RUBY_VERSION\\S* *>|^[^( ]*(respond_to|defined|support\\w*)[?]")
  (#not-match? @_test "!|\\bnot\\b|(?i:java|jruby|truffle|rbx|rubinius|mswin|mingw|windows)"))
(rescue body: (_ [(method) (singleton_method) (alias)] @is.optional))

; Blocks. Some run with another `self`.

(call method: (_) @_name block: (_) @definition.function @is.closure
  (#any-of? @_name "instance_eval" "instance_exec" "class_eval" "class_exec" "module_eval" "module_exec"
    "define_singleton_method")
  (#set! form "rebound"))
(call receiver: (constant) @_type method: (_) @_name block: (_) @definition.function @is.closure
  (#any-of? @_type "Class" "Module" "Struct") (#eq? @_name "new") (#set! form "rebound"))
(call !receiver method: (_) @_name block: (_) @definition.function @is.closure
  (#eq? @_name "define_method") (#set! form "method"))
(call !receiver method: (_) @_name block: (_) @definition.function @is.closure
  (#any-of? @_name "included" "prepended") (#set! form "hook"))
(call block: (_) @definition.function @is.closure)
(lambda) @definition.function @is.closure

[(method body: (body_statement (_) @return .)) (singleton_method body: (body_statement (_) @return .))
 (block body: (_ (_) @return .)) (do_block body: (_ (_) @return .))]
[(method "=" body: (_) @return) (singleton_method "=" body: (_) @return)]
(return (argument_list)) @return
(yield (argument_list) @value (#set! name "yield")) @definition.variable @is.hidden

; Parameters and variables

[(method_parameters (identifier) @name @definition.parameter) (lambda_parameters (identifier) @name @definition.parameter)
 (block_parameters [(identifier) (destructured_parameter)] @name @definition.parameter)]
[(optional_parameter name: (_) @name value: (_) @value) (keyword_parameter name: (_) @name value: (_) @value)]
  @definition.parameter @is.optional
(keyword_parameter name: (_) @name) @definition.parameter
(splat_parameter name: (_) @name) @definition.parameter @is.variadic
[(hash_splat_parameter name: (_) @name) (block_parameter name: (_) @name)] @definition.parameter @is.optional

(assignment left: [(constant) (scope_resolution)] @name right: (_) @value
  (#not-match? @value "^(Class|Struct|Data|Module)\\.(new|define)\\b") (#set! scope "type")) @definition.constant
(operator_assignment left: (constant) @name right: (_) @value (#set! scope "type")) @definition.constant
([(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value)
  (operator_assignment left: [(instance_variable) (class_variable)] @name "||=" right: (_) @value)]
  @definition.field @is.private (#set! scope "type"))
(left_assignment_list [(instance_variable) (class_variable)] @name @definition.field @is.private (#set! scope "type"))
(left_assignment_list (constant) @name @definition.constant (#set! scope "type"))
(left_assignment_list [(instance_variable) (class_variable) (constant) (call)] @is.written)
(assignment left: (global_variable) @name right: (_) @value (#set! scope "file")) @definition.variable
(assignment left: [(identifier) (left_assignment_list)] @name right: (_) @value (#set! scope "existing")) @definition.variable
(operator_assignment left: (identifier) @name "||=" right: (_) @value (#set! scope "existing"))
  @definition.variable
(operator_assignment left: [(identifier) (instance_variable)] @is.written)
(for pattern: (_) @name @definition.variable value: (in (_) @value) (#set! unwrap "element") (#set! scope "existing"))
(rescue exceptions: (exceptions . (_) @type .) variable: (_ (identifier) @name) @definition.variable)
(exception_variable (identifier) @name) @definition.variable
(as_pattern value: [(constant) (scope_resolution)] @type name: (_) @name) @definition.variable
[(as_pattern name: (_) @name) (keyword_pattern key: (hash_key_symbol) @name !value)] @definition.variable
[(in_clause pattern: (identifier) @name @definition.variable) (array_pattern (identifier) @name @definition.variable)
 (find_pattern (identifier) @name @definition.variable) (keyword_pattern value: (identifier) @name @definition.variable)
 (match_pattern pattern: (identifier) @name @definition.variable) (test_pattern pattern: (identifier) @name @definition.variable)]
[(left_assignment_list (_)+ @item) (destructured_left_assignment (_)+ @item) (destructured_parameter (_)+ @item)] @pattern
(rest_assignment (identifier) @name (#set! unwrap "rest")) @pattern
[(call) (element_reference)] @pattern

[(then) (else) (elsif) (rescue) (do) (if_modifier) (unless_modifier) (while_modifier) (until_modifier) (conditional)
 (operator_assignment)] @branch

; Imports

(call !receiver method: (_) @_name arguments: (_ . (string . (string_content) @source .) .)
  (#any-of? @_name "require" "load" "require_dependency")) @import
(call !receiver method: (_) @_name arguments: (_ . (string . (string_content) @source .) .)
  (#eq? @_name "require_relative") (#set! form "relative")) @import
(call method: (_) @_name arguments: (_ . (simple_symbol) . (string . (string_content) @source .) .) (#eq? @_name "autoload"))
  @import
(call !receiver method: (_) @_name arguments: (_ . (simple_symbol) @source .)
  (#eq? @_name "autoload") (#set! strip ":") (#set! form "constant")) @import
(call method: (_) @_name
  arguments: (_
    [(string . (interpolation (_) @_folder) . (string_content) @source .)
     (call receiver: (constant) arguments: (_ . (string . (string_content) @source .) . (_) @_folder .))
     (call receiver: (constant) arguments: (_ . (_) @_folder . (string . (string_content) @source .) .))
     (binary left: (_) @_folder "+" right: (string . (string_content) @source .))] .)
  (#any-of? @_name "require" "load" "autoload") (#any-of? @_folder "__dir__" "File.dirname(__FILE__)")
  (#set! form "relative")) @import
(call method: (_) @_name
  arguments: (_ (call receiver: (constant) arguments: (_ . (string . (string_content) @source .) . (_) @_file .)) .)
  (#any-of? @_name "require" "load" "autoload") (#eq? @_file "__FILE__") (#set! form "fromFile")) @import

; Expressions

((identifier) @_name @expression.unknown (#any-of? @_name "__FILE__" "__dir__" "__method__"))
[(identifier) (constant) (instance_variable) (class_variable) (global_variable) (super)] @expression.name
(self) @expression.self
(scope_resolution scope: (_) @object name: (_) @name) @expression.member
; `::Name` is marked as static.
(scope_resolution name: (_) @name) @expression.name @is.static
(pair key: (hash_key_symbol) @name !value) @expression.name
(alias alias: (_) @name (#set! strip ":")) @expression.name
(call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) . (simple_symbol) @name)
  (#eq? @_macro "alias_method") (#set! strip ":")) @expression.name
(call method: (identifier) @_macro @ignore arguments: (_ . (simple_symbol))
  (#any-of? @_macro "alias_method" "send" "__send__" "public_send"))
(call receiver: (_)? @object method: (_) @_send arguments: (_ . (simple_symbol) @name (_)* @argument) block: (_)? @argument
  (#any-of? @_send "send" "__send__" "public_send") (#set! strip ":")) @expression.call
(block_argument (simple_symbol) @name (#set! strip ":")) @expression.member
(assignment left: (call) @ignore)
(assignment left: (call receiver: (_) @object method: (_) @name) right: (_) @argument (#set! suffix "=")) @expression.call
(operator_assignment left: (call receiver: (_) @object method: (_) @name) right: (_) @argument (#set! suffix "="))
  @expression.call
(call receiver: (_)? @object method: (_) @name arguments: (argument_list (_)* @argument)? block: (_)? @argument) @expression.call
(element_reference object: (_) @value (_)? @argument (#set! unwrap "index")) @expression.unwrap
[(splat_argument (_) @value) (hash_splat_argument (_) @value)] @expression.spread

[(assignment right: (_) @value) (operator_assignment "||=" right: (_) @value) (parenthesized_statements (_) @value .)
 (then (_) @value .) (else (_) @value .) (begin (_) @value .) (when body: (_) @value) (in_clause body: (_) @value)
 (if_modifier body: (_) @value) (unless_modifier body: (_) @value) (return (argument_list . (_) @value .))
 (binary ["&&" "and"] right: (_) @value) (return (argument_list) @value)] @expression.same
[(if consequence: (_) @value alternative: (_)? @value) (unless consequence: (_) @value alternative: (_)? @value)
 (elsif consequence: (_) @value alternative: (_)? @value) (conditional consequence: (_) @value alternative: (_) @value)
 (case [(when) (else)]+ @value) (binary left: (_) @value ["||" "or"] right: (_) @value)] @expression.union

[(nil) (return)] @expression.literal
([(string) (chained_string) (heredoc_beginning)] @expression.literal (#set! type "String"))
([(simple_symbol) (delimited_symbol) (hash_key_symbol)] @expression.literal (#set! type "Symbol"))
((integer) @name @expression.literal (#set! type "Integer"))
((float) @expression.literal (#set! type "Float"))
((regex) @expression.literal (#set! type "Regexp"))
((true) @expression.literal (#set! type "TrueClass"))
((false) @expression.literal (#set! type "FalseClass"))
([(array (_)* @argument) (right_assignment_list (_)* @argument) (argument_list (_)* @argument) (string_array) (symbol_array)]
  @expression.tuple (#set! type "Array"))
((hash [(pair value: (_) @argument) (hash_splat_argument) @argument]*) @expression.tuple (#set! type "Hash"))

; Narrowing

[(if condition: (_) @condition consequence: (_) @then alternative: (_)? @else)
 (elsif condition: (_) @condition consequence: (_) @then alternative: (_)? @else)
 (unless condition: (_) @condition consequence: (_) @else alternative: (_)? @then)
 (conditional condition: (_) @condition consequence: (_) @then alternative: (_) @else)
 (if_modifier body: (_) @then condition: (_) @condition) (unless_modifier body: (_) @else condition: (_) @condition)
 (binary left: (_) @condition ["&&" "and"] right: (_) @then)]
(unless_modifier body: [(return) (next) (break)] condition: (_) @condition) @rest
(unless_modifier body: (call method: (_) @_name) condition: (_) @condition (#eq? @_name "raise")) @rest
(case value: (_) @tested (when . (pattern [(constant) (scope_resolution)] @value) . (then) @narrow))
(case_match value: (_) @tested (in_clause pattern: [(constant) (scope_resolution)] @value body: (_) @narrow))

(call receiver: (_) @tested method: (_) @_name arguments: (_ . (_) @value .)
  (#any-of? @_name "is_a?" "kind_of?" "instance_of?")) @guard
(binary left: [(constant) (scope_resolution)] @value "===" right: (_) @tested) @guard
(binary left: (_) @and ["&&" "and"] right: (_) @and) @guard
(binary left: (_) @or ["||" "or"] right: (_) @or) @guard
(unary ["!" "not"] operand: (_) @not) @guard
(parenthesized_statements . (_) @inner .) @guard
