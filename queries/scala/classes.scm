; Classes, enums and objects.
[(class_definition name: (_) @name)
 (enum_definition name: (_) @name)
 (object_definition name: (_) @name)] @class
