; Interfaces.
(class_declaration "interface" name: (identifier) @name) @interface
