; Classes and enums.
[(class_declaration name: (name) @name) (enum_declaration name: (name) @name)] @class
