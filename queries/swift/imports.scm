; Import declarations.
(import_declaration (identifier) @name) @import
