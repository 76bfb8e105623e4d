; The scripts and linked files that a page loads, named by their address.
((script_element
  (start_tag
    (attribute (attribute_name) @_attribute [(attribute_value) @name (quoted_attribute_value (attribute_value) @name)]))) @import
  (#match? @_attribute "(?i)^src$"))
((_
  (tag_name) @_tag
  (attribute (attribute_name) @_attribute [(attribute_value) @name (quoted_attribute_value (attribute_value) @name)])) @import
  (#match? @_tag "(?i)^link$")
  (#match? @_attribute "(?i)^href$"))
