; Classes, structs, enums and actors.
(class_declaration declaration_kind: ["class" "struct" "enum" "actor"] name: (type_identifier) @name) @class
