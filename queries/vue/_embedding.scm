; inherits: page-scripts

((document) @guest (#set! guest "javascript"))

; Custom blocks such as <docs>, and elements with v-pre, hold no code.
(document (element (start_tag (tag_name) @_tag)) @ignore (#not-eq? @_tag "template"))
(element (start_tag (attribute (attribute_name) @_name)) (#eq? @_name "v-pre")) @ignore

; A template sees the script's own names only with <script setup>. The rules tell by these marks.
(document (element (start_tag)) @around @mark (#set! form "template") (#set! open "{") (#set! close "}\n"))
(script_element (start_tag (attribute (attribute_name) @mark)) (#eq? @mark "setup") (#set! form "setup"))

; These names hold in the whole element, also in the attributes before them.
(element
  (_ (attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @code)))
  (#eq? @_name "v-for")
  (#set! find "^\\s*\\(?\\s*(\\{.*\\}|\\[.*\\]|[^\\s,()]+)\\s*(?:,([^()]*?))?\\)?\\s+(?:in|of)\\s+(.*)$")
  (#set! write "let [[$1], $2] = [$3\n, 0, 0];")
  (#set! open "{")
  (#set! close "}")) @around
(element
  (_ (attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @code)))
  (#match? @_name "^(#|v-slot|slot-scope$)")
  (#set! write "let [$1];")
  (#set! open "{")
  (#set! close "}")) @around

; A handler is an expression, or else statements.
(attribute
  (attribute_name) @_name
  (quoted_attribute_value (attribute_value) @code)
  (#match? @_name "^(@|v-on:)")
  (#match? @code ";|^\\s*if\\b")
  (#set! write "{$1\n};"))
(attribute
  (attribute_name) @_name
  [(attribute_value) @code (quoted_attribute_value (attribute_value) @code)]
  (#match? @_name "^([@:.]|v-)")
  (#not-eq? @_name "v-for")
  (#set! write "[$1\n];"))
((interpolation) @code (#set! find "^\\{\\{(.*)\\}\\}$") (#set! write "[$1\n];"))

; As in JSX, an element with a capital calls its component.
(end_tag (tag_name) @code (#set! find "^([A-Z][\\w.]*)$") (#set! write "$1;"))
((tag_name) @code (#set! find "^([A-Z][\\w.]*)$") (#set! write "$1();"))
