; Classes, enums and objects.
[(class_declaration "class" name: (identifier) @name)
 (object_declaration name: (identifier) @name)
 (companion_object name: (identifier)? @name)] @class
