; Import declarations.
(import_declaration [(identifier) (scoped_identifier)] @name) @import
