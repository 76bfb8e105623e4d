; Interfaces and annotation types.
[(interface_declaration name: (identifier) @name)
 (annotation_type_declaration name: (identifier) @name)] @interface
