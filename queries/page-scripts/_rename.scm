; The markup around the scripts. A word that is in neither these nor the facts is listed for checking.
(comment) @comment
((tag_name) @unrelated (#match? @unrelated "^[a-z][a-z0-9]*$"))
(script_element (start_tag) @unrelated)
(attribute (attribute_name) @_name (quoted_attribute_value) @unrelated (#eq? @_name "class") (#not-match? @unrelated "[{}]"))
