; Import statements, once for each module that they name
(import_statement name: [(dotted_name) @name (aliased_import name: (dotted_name) @name)]) @import
(import_from_statement module_name: (_) @name) @import
(future_import_statement "__future__" @name) @import
