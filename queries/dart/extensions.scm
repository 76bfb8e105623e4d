; Extensions.
(extension_declaration name: (identifier)? @name) @extension
