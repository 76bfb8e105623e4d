; Class definitions
(class_definition name: (identifier) @name) @class
