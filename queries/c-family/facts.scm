; What C and C++ share. A declarator is read from the outside in, and each layer wraps the type so far.

; Functions

; `COMMAND(name) { }`: a macro heads the function, and makes its real name from the one given.
((function_definition type: (type_identifier) declarator: (parenthesized_declarator . (identifier) @name .) body: (_) @body)
  @definition.function @is.decorated
  (#set! form "generated"))
(function_definition type: (_)? @returns declarator: (_) @name body: (_)? @body) @definition.function

; A prototype is its declarator, since one declaration may hold several things.
(declaration
  type: (_)? @returns
  declarator: [
    (function_declarator declarator: [(identifier) (parenthesized_declarator (identifier))])
    (pointer_declarator
      declarator: [
        (function_declarator declarator: [(identifier) (parenthesized_declarator (identifier))])
        (pointer_declarator declarator: (function_declarator declarator: (identifier)))
        (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier))))])
    (function_declarator
      declarator: (parenthesized_declarator (pointer_declarator declarator: (function_declarator declarator: (identifier)))))
    (attributed_declarator
      [(function_declarator declarator: (identifier))
       (pointer_declarator declarator: (function_declarator declarator: (identifier)))])
  ] @name @definition.function @is.declaration)

; `int f OF((int a));` from the days before prototypes were standard.
((declaration
  type: (_) @returns
  declarator: [(identifier) (pointer_declarator)] @name @definition.function @is.declaration
  (macro_annotation) @_parameters)
  (#match? @_parameters "^(OF|Z_ARG|_*P_*|\\w*(PARAMS|PROTO|ARGS)_*)\\s*\\(\\("))

(parameter_list (parameter_declaration type: (_) @type declarator: (_) @name) @definition.parameter)
(parameter_list
  (parameter_declaration type: (_) @type !declarator) @definition.parameter
  (#not-eq? @type "void"))

; The parameters of a function type belong to no definition.
(function_declarator declarator: (parenthesized_declarator (pointer_declarator)) parameters: (_) @scope)
(abstract_function_declarator declarator: (_) parameters: (_) @scope)

; Macros

(preproc_function_def name: (_) @name value: (_)? @body (#set! scope "file") (#set! form "function")) @definition.macro
(preproc_def name: (_) @name (#set! scope "file")) @definition.macro
(preproc_params (identifier) @name @definition.parameter)
((preproc_arg) @inject
  (#match? @inject "^[^\"]*\\b[A-Za-z_]")
  (#set! form "whole") (#set! prefix "{") (#set! suffix ";}"))
(preproc_call) @ignore
(preproc_include path: [(string_literal) (system_lib_string)] @source) @import
(preproc_include path: (identifier) @source (#set! form "macro")) @import

; `optional` and `dormant` mark what only another platform than Linux compiles, or what `#if 0` hides.
([(preproc_ifdef "#ifdef" name: (_) @_test (_)+ @is.optional)
  (preproc_if condition: (_) @_test (_)+ @is.optional)
  (preproc_elif condition: (_) @_test (_)+ @is.optional)
  (preproc_ifdef
    "#ifndef" name: (_) @_test
    alternative: (preproc_else (_)+ @is.optional))]
  (#match? @_test "(?i)^[^!]*(win32|win64|windows|_msc_|mingw|cygwin|apple|darwin|macos|bsd|solaris|__sun|_aix|hpux|android|fuchsia|wasm|wasi|emscripten|tinyc|borland)[^!]*$|^0$")
  (#not-match? @_test "(?i)linux|unix|posix|gnuc|_h_*$"))
([(preproc_ifdef "#ifdef" name: (_) @_test (preproc_include path: [(string_literal) (system_lib_string)] @source) @import)
  (preproc_if condition: (_) @_test (preproc_include path: [(string_literal) (system_lib_string)] @source) @import)
  (preproc_elif condition: (_) @_test (preproc_include path: [(string_literal) (system_lib_string)] @source) @import)]
  (#match? @_test "(?i)^[^!]*(win32|win64|windows|_msc_|mingw|cygwin|apple|darwin|macos|bsd|solaris|__sun|_aix|hpux|android|fuchsia|wasm|wasi|emscripten|tinyc|borland)[^!]*$|^0$")
  (#not-match? @_test "(?i)linux|unix|posix|gnuc|_h_*$")
  (#set! form "dormant"))

; Types

; `typedef struct { } Point` is one definition.
(type_definition
  type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)]
  . declarator: (type_identifier) @name) @definition.struct
(type_definition type: (enum_specifier !name body: (_) @body) . declarator: (type_identifier) @name) @definition.enum
(type_definition
  type: [(struct_specifier !name) (union_specifier !name) (enum_specifier !name)]
  . declarator: (type_identifier) @type
  declarator: (_) @name @definition.type
  (#set! scope "outer"))
(type_definition
  type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @definition.struct
  . declarator: [(pointer_declarator) (array_declarator)])
(type_definition type: (_) @type . declarator: [(pointer_declarator) (array_declarator)] @name @definition.type)
(type_definition
  type: (_) @type
  declarator: (_) @name @definition.type
  (#not-match? @type "^(struct|union|enum)\\s*(__attribute__[^{]*\\)\\s*)?\\{"))
(type_definition declarator: (_) @inner) @wrapper

[(struct_specifier name: (_) @name body: (_) @body) (union_specifier name: (_) @name body: (_) @body)] @definition.struct
(enum_specifier name: (_) @name body: (_) @body) @definition.enum

; A nameless struct or union that declares no field lends its members to the type around it.
(field_declaration
  type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @definition.struct
  !declarator
  (#set! form "inline"))
[(field_declaration type: [(struct_specifier !name body: (_)) (union_specifier !name body: (_))] @definition.struct)
 (declaration type: [(struct_specifier !name body: (_)) (union_specifier !name body: (_))] @definition.struct)]
(enumerator name: (_) @name) @definition.constant

; Variables

(declaration type: (_) @type declarator: (_) @name) @definition.variable
(field_declaration type: (_) @type declarator: (_) @name) @definition.field
[(declaration declarator: (_) @inner) (field_declaration declarator: (_) @inner)] @wrapper
[(declaration (storage_class_specifier "static"))
 (field_declaration (storage_class_specifier "static"))
 (function_definition (storage_class_specifier "static"))] @is.static
(declaration (storage_class_specifier "extern") declarator: [(identifier) (pointer_declarator) (array_declarator)] @is.declaration)

; Declarators

(init_declarator declarator: (_) @name value: (_) @value) @pattern
([(pointer_declarator declarator: (_) @name)
  (array_declarator declarator: (_) @name)
  (abstract_pointer_declarator declarator: (_)? @name)
  (abstract_array_declarator declarator: (_)? @name)] @pattern
  (#set! wrap "__pointer"))
((function_declarator declarator: [(parenthesized_declarator (pointer_declarator)) (type_identifier)] @name) @pattern
  (#set! wrap "__function"))
((abstract_function_declarator) @pattern (#set! wrap "__function"))
(function_declarator declarator: (_) @name) @pattern
[(parenthesized_declarator (ms_call_modifier) . (_) @name)
 (parenthesized_declarator (_) @name .)
 (attributed_declarator . (_) @name)] @pattern

[(compound_statement) (for_statement)] @scope
[(preproc_if) (preproc_ifdef) (preproc_elif) (preproc_elifdef) (preproc_else)] @branch
(comment) @comment
[(attribute_specifier) (attribute_declaration) (ms_declspec_modifier)] @ignore

; Expressions

[(identifier) (type_identifier) (field_identifier)] @expression.name
(field_expression argument: (_) @object "." field: (field_identifier) @name) @expression.member
((field_expression argument: (_) @object field: (field_identifier) @name) @expression.member (#set! unwrap "arrow"))
(call_expression function: (_) @callee arguments: (argument_list (_)* @argument)) @expression.call
(assignment_expression left: [(identifier) (field_expression)] @is.written)
(update_expression argument: [(identifier) (field_expression)] @is.written)

; In `struct ops o = { .open = f }`, `open` is a member of the declared type.
(declaration
  type: (_) @qualifier
  declarator: (init_declarator
    value: (initializer_list (initializer_pair . designator: (field_designator (_) @inner @is.written))*)))
(declaration
  type: (_) @qualifier
  declarator: (init_declarator
    declarator: (array_declarator)
    value: (initializer_list
      (initializer_list (initializer_pair . designator: (field_designator (_) @inner @is.written))*)*)))
(compound_literal_expression
  type: (_) @qualifier
  value: (initializer_list (initializer_pair . designator: (field_designator (_) @inner @is.written))*))
(offsetof_expression type: (_) @qualifier member: (_) @inner)

((pointer_expression "*" argument: (_) @value) @expression.unwrap (#set! unwrap "pointee"))
((pointer_expression argument: (_) @value) @expression.unwrap (#set! unwrap "address"))
((subscript_expression argument: (_) @value) @expression.unwrap (#set! unwrap "subscript"))
([(binary_expression operator: ["==" "!=" "<" "<=" ">" ">=" "&&" "||"]) (unary_expression "!") (true) (false)]
  @expression.literal (#set! type "bool"))
((binary_expression left: (_) @value) @expression.unwrap (#set! unwrap "arithmetic"))
[(parenthesized_expression . (_) @value)
 (update_expression argument: (_) @value)
 (unary_expression argument: (_) @value)
 (assignment_expression left: (_) @value)
 (comma_expression right: (_) @value)] @expression.same
(conditional_expression consequence: (_)? @value alternative: (_) @value) @expression.union
[(cast_expression type: (_) @type) (compound_literal_expression type: (type_descriptor) @type)] @expression.cast

([(string_literal) (concatenated_string)] @expression.literal (#set! type "__string"))
((number_literal) @expression.literal (#match? @expression.literal "^[^xX]*[.eE]") (#set! type "double"))
((number_literal) @expression.literal (#set! type "int"))
((char_literal) @expression.literal (#set! type "char"))
((sizeof_expression) @expression.literal (#set! type "size_t"))
(null) @expression.literal

([(primitive_type) (sized_type_specifier)] @name @expression.literal (#set! type "__builtin"))
[(struct_specifier name: (_) @type !body) (union_specifier name: (_) @type !body) (enum_specifier name: (_) @type !body)]
  @expression.same
((type_descriptor type: (_) @typeArgument declarator: (abstract_pointer_declarator declarator: (abstract_pointer_declarator)))
  @expression.literal (#set! type "__pointer2"))
((type_descriptor type: (_) @typeArgument declarator: (abstract_pointer_declarator declarator: (abstract_function_declarator)))
  @expression.literal (#set! type "__pointerFunction"))
((type_descriptor type: (_) @typeArgument declarator: [(abstract_pointer_declarator) (abstract_array_declarator)])
  @expression.literal (#set! type "__pointer"))
((type_descriptor type: (_) @typeArgument declarator: (abstract_function_declarator))
  @expression.literal (#set! type "__function"))
(type_descriptor type: (_) @type) @expression.same
