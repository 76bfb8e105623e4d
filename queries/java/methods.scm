; Methods, constructors and the elements of annotation types.
[(method_declaration name: (identifier) @name)
 (constructor_declaration name: (identifier) @name)
 (compact_constructor_declaration name: (identifier) @name)
 (annotation_type_element_declaration name: (identifier) @name)] @method
