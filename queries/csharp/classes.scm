; Classes, structs, records and enums.
[(class_declaration name: (identifier) @name)
 (struct_declaration name: (identifier) @name)
 (record_declaration name: (identifier) @name)
 (enum_declaration name: (identifier) @name)] @class
