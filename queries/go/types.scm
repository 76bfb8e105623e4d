; All named types and aliases
(type_spec name: (type_identifier) @name) @type
(type_alias name: (type_identifier) @name) @type
