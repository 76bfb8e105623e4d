(class_declaration name: (_) @name) @class
(class name: (_)? @name) @class
