; Type aliases and enums
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @enum
