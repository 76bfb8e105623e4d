(jsx_text) @string
[(jsx_opening_element name: [(identifier) @callee (member_expression property: (_) @callee)] (jsx_attribute . (_) @keyword))
 (jsx_self_closing_element name: [(identifier) @callee (member_expression property: (_) @callee)] (jsx_attribute . (_) @keyword))]
([(jsx_opening_element name: (identifier) @unrelated)
  (jsx_closing_element name: (identifier) @unrelated)
  (jsx_self_closing_element name: (identifier) @unrelated)]
 (#match? @unrelated "^[a-z]"))
