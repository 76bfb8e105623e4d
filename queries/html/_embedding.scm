; inherits: page-scripts

((script_element) @guest (#set! guest "javascript"))

; An event handler, unless a template engine writes part of it.
(attribute
  (attribute_name) @_name
  (quoted_attribute_value (attribute_value) @code)
  (#match? @_name "(?i)^on[a-z]+$")
  (#not-match? @code "\\{[{%]|<[%?]|\\$\\{|&\\w+;")
  (#set! write "{$1\n}\n"))

; The inner quotes of `src="{% static "a.js" %}"` end the attribute for the grammar, so these are found in the text.
((document) @import
 (#set! find "(?i)<!--.*?-->|<script\\s[^>]*?\\bsrc=\"(\\{[%{][^}>]*\"[^}>]*\\}[^\">]*)")
 (#set! form "script"))
((document) @import
 (#set! find "(?i)<!--.*?-->|<link\\s[^>]*?\\bhref=\"(\\{[%{][^}>]*\"[^}>]*\\}[^\">]*)")
 (#set! form "url"))
