; Structs, unions and enums that have a body. A nameless one goes by its typedef.
(struct_specifier name: (_) @name body: (_)) @struct
(union_specifier name: (_) @name body: (_)) @union
(enum_specifier name: (_) @name body: (_)) @enum
(type_definition type: (struct_specifier !name) . declarator: (type_identifier) @name) @struct
(type_definition type: (union_specifier !name) . declarator: (type_identifier) @name) @union
(type_definition type: (enum_specifier !name) . declarator: (type_identifier) @name) @enum
