; A block that can be referred to is a function and a reference to it a call, so the call graph is the dependency graph.
; Its owner spells the start of its address: `var.region`, `aws_vpc.main`, `data.aws_ami.base`.

(comment) @comment

(config_file
  (body (block . (identifier) @_type . (string_lit) . (string_lit (template_literal) @name) (block_start) @body) @definition.function @owner)
  (#any-of? @_type "resource" "data" "ephemeral")
  (#set! form "kind:resource"))
(config_file
  (body (block . (identifier) @_type . (string_lit (template_literal) @name) . (block_start) @body) @definition.function @owner)
  (#any-of? @_type "variable" "output" "module" "provider" "check")
  (#set! form "kind:block"))
((block . (identifier) @_type (body (attribute . (identifier) @name) @definition.function)) @owner
 (#eq? @_type "locals")
 (#set! form "kind:local"))

((block . (identifier) @_type . (string_lit (template_literal) @name) . (string_lit)) @expression.name (#eq? @_type "resource"))
((block . (identifier) @_type . (string_lit (template_literal) @name) . (string_lit)) @expression.name
 (#eq? @_type "data")
 (#set! prefix "data."))
((block . (identifier) @_type . (string_lit (template_literal) @name) . (string_lit)) @expression.name
 (#eq? @_type "ephemeral")
 (#set! prefix "ephemeral."))
((block . (identifier) @_type) @expression.name (#eq? @_type "variable") (#set! name "var"))
((block . (identifier) @_type) @expression.name (#eq? @_type "locals") (#set! name "local"))
((block . (identifier) @name) @expression.name (#any-of? @name "output" "module" "provider" "check"))

; Other HCL nests labelled blocks, and a .tfvars file is all attributes.
(block . (identifier) @_type (string_lit (template_literal) @name) . (block_start) @body
  (#not-any-of? @_type "dynamic" "provisioner")
  (#set! form "kind:block")) @definition.namespace
(config_file
  (body (block . (identifier) @name . (block_start) @body) @definition.namespace)
  (#not-eq? @name "locals")
  (#set! form "kind:block"))
(config_file (body (attribute . (identifier) @name) @definition.namespace) (#set! form "kind:key"))

(block
  .
  (identifier) @_type
  (body (attribute . (identifier) @_name (expression (literal_value (string_lit) @source))) @import)
  (#eq? @_type "module")
  (#eq? @_name "source"))

[(for_tuple_expr) (for_object_expr) (template_for)] @scope
[(for_intro (identifier) @name @definition.variable @is.hoisted)
 (template_for_start (identifier) @name @definition.variable @is.hoisted)]

; The grammar lists the steps of `a.b[0].c` side by side.
[(expression [(variable_expr) (get_attr)] @qualifier.value . (get_attr (identifier) @inner))
 (expression (get_attr) @qualifier.value . (index) . (get_attr (identifier) @inner))
 (expression (get_attr) @qualifier.value . (splat (_ . (get_attr (identifier) @inner))))
 (binary_operation [(variable_expr) (get_attr)] @qualifier.value . (get_attr (identifier) @inner))
 (binary_operation (get_attr) @qualifier.value . (index) . (get_attr (identifier) @inner))
 (unary_operation [(variable_expr) (get_attr)] @qualifier.value . (get_attr (identifier) @inner))]

; A name is a reference only as a variable or as a step after one.
(variable_expr (identifier) @name) @expression.name
(get_attr (identifier) @name) @expression.member
(object_elem key: (expression . (variable_expr) .) @ignore)

; The arguments of a module block set that module's variables.
(block . (identifier) @_type (body (attribute) @is.written) (#eq? @_type "module"))
(attribute . (identifier) @name) @expression.name
