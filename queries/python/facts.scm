; Functions and classes

(decorated_definition
  (decorator (attribute attribute: (identifier) @_name))
  definition: (function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.property
  (#any-of? @_name "setter" "deleter")
  (#set! form "accessor"))
(decorated_definition
  (decorator [(identifier) @_name (attribute attribute: (identifier) @_name)])
  definition: (function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.property
  (#match? @_name "([pP]roperty|^getter)$"))
(decorated_definition
  (decorator [(identifier) @_name (attribute attribute: (identifier) @_name)])
  definition: (function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.function
  (#any-of? @_name "contextmanager" "asynccontextmanager")
  (#set! form "context"))
(function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @definition.function
(lambda body: (_) @body) @definition.function @is.closure
(class_definition name: (_) @name body: (_) @body) @definition.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @supertype.extends @value))
(class_definition
  superclasses: (argument_list (keyword_argument name: (_) @_name value: (_) @supertype._metaclass @value))
  (#eq? @_name "metaclass"))

(decorated_definition definition: (_) @inner @is.decorated) @wrapper
(decorator) @decorator
(function_definition "async") @is.async
(function_definition name: (_) @_name (#any-of? @_name "__new__" "__init_subclass__" "__class_getitem__")) @is.static
([(function_definition name: (_) @_name) (class_definition name: (_) @_name)] @is.private
  (#match? @_name "^_(.*[^_]|.*[^_]_)$"))
(decorated_definition
  (decorator (identifier) @_name)
  definition: (_) @is.static
  (#any-of? @_name "staticmethod" "classmethod" "classproperty"))
(decorated_definition
  (decorator [(identifier) @_name (attribute attribute: (identifier) @_name)])
  definition: (_) @is.declaration
  (#eq? @_name "overload"))
(decorated_definition
  (decorator [(identifier) @_name (attribute attribute: (identifier) @_name)])
  definition: (_) @is.abstract
  (#any-of? @_name "abstractmethod" "abstractproperty"))
(decorated_definition
  (decorator [(identifier) @_name (attribute attribute: (identifier) @_name)])
  definition: (_) @is.override
  (#eq? @_name "override"))

; Fallbacks: definitions for an older Python, another platform or a missing module.
([(if_statement condition: (_) @_test consequence: (_ [(function_definition) @is.optional (class_definition) @is.optional
    (decorated_definition) @is.optional (expression_statement (assignment right: (assignment)? @is.optional) @is.optional)]))
  (elif_clause condition: (_) @_test consequence: (_ [(function_definition) @is.optional (class_definition) @is.optional
    (decorated_definition) @is.optional (expression_statement (assignment right: (assignment)? @is.optional) @is.optional)]))]
  (#match? @_test "^(sys[.]version_info\\S* *(<|== *2)|(sys[.]platform|os[.]name|platform[.]system[(][)])( *== *|[.]startswith[(])[\"'](?i:win|nt|cygwin|darwin|java)|(\\w+[.])?(?i:_?(is_)?(py2|win|win32|windows))$|not (\\w+[.])?PY3$)"))
(if_statement
  condition: (_) @_test
  alternative: (_ (block [(function_definition) @is.optional (class_definition) @is.optional
    (decorated_definition) @is.optional (expression_statement (assignment right: (assignment)? @is.optional) @is.optional)]))
  (#match? @_test "^(sys[.]version_info\\S* *(>|== *3)|(sys[.]platform|os[.]name) *(!= *[\"'](win32|nt)|== *[\"'](posix|linux))|(\\w+[.])?(?i:_?(is_)?py3k?)$|not (\\w+[.])?PY2$)"))
(except_clause (block [(function_definition) (class_definition) (decorated_definition)] @is.optional))

(module . (expression_statement . (string) @doc .))
(function_definition body: (block . (expression_statement . (string) @doc .)))
(class_definition body: (block . (expression_statement . (string) @doc .)))

(return_statement (_) @return)
(lambda body: (_) @return)
(expression_statement (yield) @return)
(assignment right: (yield) @return)

; Parameters. A method's first is its receiver, also where the method is defined under an `if`.

(class_definition
  body: (block
    [(function_definition parameters: (parameters . [(identifier) (typed_parameter (identifier))] @is.receiver))
     (if_statement
       [(block (function_definition parameters: (parameters . (identifier) @is.receiver)))
        (_ (block (function_definition parameters: (parameters . (identifier) @is.receiver))))])]))
(class_definition
  body: (block
    (decorated_definition
      (decorator (_) @_name)+
      definition: (function_definition
        parameters: (parameters . [(identifier) (typed_parameter (identifier))] @is.receiver))))
  (#not-eq? @_name "staticmethod"))

(parameters (identifier) @name @definition.parameter)
(lambda_parameters (identifier) @name @definition.parameter)
(typed_parameter (identifier) @name type: (_) @type) @definition.parameter
(typed_parameter (list_splat_pattern (_) @name) type: (_) @type (#set! wrap "list")) @definition.parameter @is.variadic
(typed_parameter (dictionary_splat_pattern (_) @name) type: (_) @type (#set! wrap "_Keywords"))
  @definition.parameter @is.optional
([(parameters (list_splat_pattern (_) @name) @definition.parameter @is.variadic)
  (lambda_parameters (list_splat_pattern (_) @name) @definition.parameter @is.variadic)]
  (#set! wrap "list"))
((dictionary_splat_pattern (identifier) @name) @definition.parameter @is.optional (#set! wrap "_Keywords"))
(default_parameter name: (_) @name value: (_) @value) @definition.parameter @is.optional
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @definition.parameter @is.optional

; Type parameters and aliases

(function_definition
  type_parameters: (type_parameter
    (type [(identifier) @name (splat_type (_) @name) (constrained_type . (type (_) @name) (type) @type)])
      @definition.typeParameter))
(class_definition
  type_parameters: (type_parameter
    (type [(identifier) @name (splat_type (_) @name) (constrained_type . (type (_) @name) (type) @type)])
      @definition.typeParameter))
(type_alias_statement
  left: (type
    (generic_type
      (type_parameter
        (type [(identifier) @name (splat_type (_) @name) (constrained_type . (type (_) @name) (type) @type)])
          @definition.typeParameter))))
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @type)
  @definition.type
(assignment
  left: (identifier) @name
  type: (type [(identifier) @_name (attribute attribute: (_) @_name)])
  right: (_) @type
  (#eq? @_name "TypeAlias")) @definition.type
(assignment
  left: (identifier) @name
  right: (call
    function: [(identifier) @_name (attribute attribute: (_) @_name)]
    arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @type)))
  (#eq? @_name "TypeVar")
  (#eq? @_key "bound")) @definition.typeParameter
(assignment
  left: (identifier) @name
  right: (call function: [(identifier) @_name (attribute attribute: (_) @_name)])
  (#any-of? @_name "TypeVar" "ParamSpec" "TypeVarTuple")) @definition.typeParameter

; Variables

(assignment left: (_) @name type: (_) @type right: (_)? @value) @definition.variable @is.hoisted
(assignment left: (_) @name right: (yield) (#set! scope "existing")) @definition.variable @is.hoisted
(assignment left: (_) @name right: (lambda) @value) @definition.variable @is.hoisted
(assignment left: (_) @name right: (_) @value (#set! scope "existing")) @definition.variable @is.hoisted
(augmented_assignment left: [(identifier) (attribute)] @is.written)
(named_expression name: (_) @name value: (_) @value (#set! scope "function")) @definition.variable @is.hoisted
(for_statement left: (_) @name @definition.variable @is.hoisted right: (_) @value (#set! unwrap "element"))
(for_in_clause left: (_) @name right: (_) @value (#set! unwrap "element")) @definition.variable @is.hoisted
(with_item (as_pattern . (_) @value alias: (_ (_) @name)) (#set! unwrap "enter")) @definition.variable @is.hoisted
(except_clause (as_pattern . (_) @type alias: (_ (_) @name)) @definition.variable @is.hoisted (#set! form "caught"))
(global_statement (identifier) @outer (#set! scope "file"))
(nonlocal_statement (identifier) @outer)

[(pattern_list (list_splat_pattern) (identifier) @is.variadic) (tuple_pattern (list_splat_pattern) (identifier) @is.variadic)]
[(pattern_list (_)+ @item) (tuple_pattern (_)+ @item) (list_pattern (_)+ @item) (tuple (_)+ @item)] @pattern
(list_splat_pattern (_) @name (#set! unwrap "rest")) @pattern

(case_pattern (as_pattern (case_pattern (class_pattern (dotted_name) @type)) (identifier) @name) @definition.variable)
(case_pattern (as_pattern (identifier) @name) @definition.variable)
(case_pattern (dotted_name . (identifier) @name .) @definition.variable)
(keyword_pattern (dotted_name . (identifier) @name .) @definition.variable)
(keyword_pattern . (identifier) @ignore)
(splat_pattern (identifier) @name) @definition.variable

[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
[(if_statement consequence: (_) @branch) (for_statement body: (_) @branch) (while_statement body: (_) @branch)
 (try_statement body: (_) @branch)]
[(elif_clause) (else_clause) (except_clause) (case_clause)] @branch

; Imports. `import a.b` loads `a.b` and binds `a`.

(import_statement name: (dotted_name . (identifier) @name @source .) @definition.import)
(import_statement name: (dotted_name . (identifier) @name @source (identifier)) @definition.import (#set! form "implied"))
(import_statement name: (dotted_name . (identifier) . (identifier)) @source @import)
(import_statement name: (aliased_import name: (_) @source alias: (_) @name) @definition.import)
(import_from_statement module_name: (_) @source name: (dotted_name (identifier) @path) @definition.import)
(import_from_statement
  module_name: (_) @source
  name: (aliased_import name: (dotted_name (identifier) @path) alias: (_) @name) @definition.import)
(import_from_statement module_name: (_) @source (wildcard_import) @definition.wildcard (#set! name "*") (#set! form "star"))
(future_import_statement "__future__" @source @import)
(future_import_statement name: (_) @ignore)

; Strings that hold code: forward references and the names in `__all__`

(generic_type (identifier) @_name (type_parameter (type (string) @ignore)) (#eq? @_name "Literal"))
(generic_type (identifier) @_name (type_parameter . (type) (type (string) @ignore)) (#eq? @_name "Annotated"))
(type (string) @inject)
(subscript
  value: [(identifier) @_name (attribute attribute: (_) @_name)]
  subscript: (string)+ @inject
  (#any-of? @_name
    "Optional" "Union" "Type" "ClassVar" "Final" "List" "Dict" "Set" "FrozenSet" "Tuple" "Sequence" "Mapping"
    "MutableMapping" "Iterable" "Iterator" "Generator" "Callable" "Awaitable" "list" "dict" "set" "tuple" "type"))
(call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (argument_list . (string) @inject . (_) .)
  (#eq? @_name "cast"))
(call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (argument_list (keyword_argument value: (string) @inject))
  (#eq? @_name "TypeVar"))
(assignment type: (type [(identifier) @_name (attribute attribute: (_) @_name)]) right: (string) @inject
  (#eq? @_name "TypeAlias"))
([(assignment left: (identifier) @_name right: [(list (string)+ @inject) (tuple (string)+ @inject)])
  (assignment left: (identifier) @_name right: (binary_operator (list (string)+ @inject)))
  (augmented_assignment left: (identifier) @_name right: [(list (string)+ @inject) (tuple (string)+ @inject)])
  (call function: (attribute object: (identifier) @_name) arguments: (argument_list (list (string)+ @inject)))]
  (#eq? @_name "__all__"))
[(list (string (module (_ (identifier) @is.exported)))) (tuple (string (module (_ (identifier) @is.exported))))]

; Expressions

(identifier) @expression.name
(attribute object: (_) @object attribute: (_) @name) @expression.member
(member_type (type) @object (identifier) @name) @expression.member
(dotted_name . (identifier) @value .) @expression.same
(dotted_name . (identifier) @object . (identifier) @name .) @expression.member
(dotted_name . (identifier) . (identifier) . (identifier) @name) @expression.member
(call function: (identifier) @_name arguments: (argument_list . (_) @type) (#eq? @_name "super") (#set! form "after"))
  @expression.super
(call function: (identifier) @_name (#eq? @_name "super")) @expression.super
(call function: (_) @callee arguments: [(argument_list (_)* @argument) (generator_expression) @argument]) @expression.call
(keyword_argument name: (_) @ignore)
[(list_splat (_) @value) (dictionary_splat (_) @value)] @expression.spread
[(type (_) @value) (parenthesized_expression (_) @value) (keyword_argument value: (_) @value)
 (named_expression value: (_) @value) (assignment right: (_) @value) (subscript value: (_) @value subscript: (slice))
 (string (module (expression_statement . (_) @value .))) (yield "from" (_) @value)] @expression.same
(subscript value: (_) @value subscript: (_)+ @argument (#set! unwrap "index")) @expression.unwrap
(await (_) @value (#set! unwrap "await")) @expression.unwrap
(generic_type (identifier) @_name (type_parameter (type) @type) (#any-of? @_name "TypeGuard" "TypeIs") (#set! form "predicate"))
  @expression.cast
(generic_type (identifier) @type (type_parameter (type)+ @typeArgument)) @expression.generic
[(union_type (type)+ @value) (binary_operator left: (_) @value "|" right: (_) @value)
 (boolean_operator left: (_) @value "or" right: (_) @value) (conditional_expression . (_) @value (_) @value .)]
  @expression.union
(boolean_operator right: (_) @value) @expression.same
(binary_operator left: (_) @value "+" (#set! unwrap "+")) @expression.unwrap
(binary_operator left: (_) @value "-" (#set! unwrap "-")) @expression.unwrap
(binary_operator left: (_) @value "*" (#set! unwrap "*")) @expression.unwrap
(binary_operator left: (_) @value "/" (#set! unwrap "/")) @expression.unwrap
(binary_operator left: (_) @value "%" (#set! unwrap "%")) @expression.unwrap
(binary_operator left: (_) @value "&" (#set! unwrap "&")) @expression.unwrap

([(string) (concatenated_string)] @expression.literal (#set! type "str"))
((integer) @name @expression.literal (#set! type "int"))
((float) @expression.literal (#set! type "float"))
([(true) (false) (not_operator)] @expression.literal (#set! type "bool"))
(none) @expression.literal
([(tuple (_)* @argument) (expression_list (_)* @argument) (pair key: (_) @argument value: (_) @argument)]
  @expression.tuple (#set! type "tuple"))
((list (_)* @argument) @expression.tuple (#set! type "list"))
((set (_)* @argument) @expression.tuple (#set! type "set"))
([(dictionary (_)* @argument) (dictionary_comprehension body: (_) @argument)] @expression.literal (#set! type "dict"))
((list_comprehension body: (_) @argument) @expression.literal (#set! type "list"))
((set_comprehension body: (_) @argument) @expression.literal (#set! type "set"))
([(generator_expression body: (_) @argument) (yield (_)? @argument)] @expression.literal (#set! type "Generator"))

; Narrowing

(if_statement condition: (_) @condition consequence: (_) @then alternative: (_)* @else)
(if_statement
  condition: (_) @condition
  consequence: (block [(return_statement) (raise_statement) (continue_statement) (break_statement)] .)) @after
(elif_clause condition: (_) @condition consequence: (_) @then)
(while_statement condition: (_) @condition body: (_) @then)
(assert_statement . (_) @condition) @rest
(conditional_expression . (_) @then . (_) @condition . (_) @else)
(boolean_operator left: (_) @condition "and" right: (_) @then)
(boolean_operator left: (_) @condition "or" right: (_) @else)
[(list_comprehension body: (_) @then (if_clause (_) @condition))
 (set_comprehension body: (_) @then (if_clause (_) @condition))
 (dictionary_comprehension body: (_) @then (if_clause (_) @condition))
 (generator_expression body: (_) @then (if_clause (_) @condition))]
(match_statement
  subject: (_) @tested
  body: (block (case_clause . (case_pattern (class_pattern (dotted_name) @type)) consequence: (_) @narrow)))

(call
  function: (identifier) @_name
  arguments: (argument_list . [(named_expression name: (_) @tested) (identifier) @tested (attribute) @tested] . (_) @value)
  (#eq? @_name "isinstance")) @guard
(call function: (identifier) arguments: (argument_list . (identifier) @tested .)) @guard @value
(boolean_operator left: (_) @and "and" right: (_) @and) @guard
(boolean_operator left: (_) @or "or" right: (_) @or) @guard
(not_operator argument: (_) @not) @guard
(parenthesized_expression (_) @inner) @guard
