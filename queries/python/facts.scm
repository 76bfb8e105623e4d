; Definitions

(decorated_definition
  (decorator [(identifier) @_name (attribute attribute: (identifier) @_name)])
  definition: (function_definition name: (identifier) @name return_type: (_)? @returns body: (_) @body) @definition.property
  (#any-of? @_name "property" "cached_property" "abstractproperty" "setter" "deleter"))
(function_definition name: (identifier) @name return_type: (_)? @returns body: (_) @body) @definition.function
(lambda body: (_) @body) @definition.function
(class_definition name: (identifier) @name body: (_) @body) @definition.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @supertype.extends))
(decorated_definition definition: (_) @inner @is.decorated) @wrapper
(decorator) @decorator
(function_definition "async") @is.async

(decorated_definition
  (decorator (identifier) @_name)
  definition: (_) @is.static
  (#any-of? @_name "staticmethod" "classmethod"))

; The first parameter of a method is its receiver. The rules take that back for a static method.
(class_definition
  body: (block
    [(function_definition parameters: (parameters . (_) @is.receiver))
     (decorated_definition definition: (function_definition parameters: (parameters . (_) @is.receiver)))]))

(parameters (identifier) @name @definition.parameter)
(lambda_parameters (identifier) @name @definition.parameter)
(typed_parameter . (_) @name type: (_) @type) @definition.parameter
(default_parameter name: (_) @name value: (_) @value) @definition.parameter @is.optional
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @definition.parameter @is.optional

(assignment left: (_) @name type: (_)? @type right: (_)? @value) @definition.variable @is.hoisted
(for_statement left: (_) @name right: (_) @value (#set! unwrap "element")) @definition.variable @is.hoisted
[(pattern_list (_)+ @item) (tuple_pattern (_)+ @item)] @pattern

(import_statement name: (dotted_name . (identifier) @name @source .) @definition.import)
(import_from_statement module_name: (_) @source name: (dotted_name (identifier) @path) @definition.import)
(import_from_statement module_name: (_) @source name: (aliased_import name: (dotted_name (identifier) @path) alias: (_) @name) @definition.import)

(function_definition body: (block . (expression_statement . (string) @doc .)))
(class_definition body: (block . (expression_statement . (string) @doc .)))
(return_statement (_) @return)
(block) @branch

; Expressions

(call function: (identifier) @_name (#eq? @_name "super")) @expression.super
(identifier) @expression.name
(attribute object: (_) @object attribute: (identifier) @name) @expression.member
(call function: (_) @callee arguments: (argument_list (_)* @argument)) @expression.call
(keyword_argument name: (_) @ignore)
[(type (_) @value) (parenthesized_expression (_) @value) (keyword_argument value: (_) @value)] @expression.same
((string) @expression.literal (#set! type "str"))
(none) @expression.literal
