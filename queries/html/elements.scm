; Elements, named by their tag.
(element [(start_tag (tag_name) @name) (self_closing_tag (tag_name) @name)]) @element
(script_element (start_tag (tag_name) @name)) @element
(style_element (start_tag (tag_name) @name)) @element
