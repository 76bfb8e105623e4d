; Named struct types
(type_spec name: (type_identifier) @name type: (struct_type)) @struct
