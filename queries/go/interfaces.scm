; Named interface types
(type_spec name: (type_identifier) @name type: (interface_type)) @interface
