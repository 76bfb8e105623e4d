; An element whose name is not a plain HTML tag calls its component.

([(jsx_opening_element name: (identifier) @ignore)
  (jsx_closing_element name: (identifier) @ignore)
  (jsx_self_closing_element name: (identifier) @ignore)]
 (#match? @ignore "^[a-z]"))
(jsx_namespace_name) @ignore
([(jsx_opening_element name: (_) @callee) (jsx_self_closing_element name: (_) @callee)] @expression.call
 (#not-match? @callee "^[a-z][^.]*$"))
