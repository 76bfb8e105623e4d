; The functions and secondary constructors of classes and objects.
(class_body [(function_declaration name: (identifier) @name) (secondary_constructor "constructor" @name)] @method)
(enum_class_body [(function_declaration name: (identifier) @name) (secondary_constructor "constructor" @name)] @method)
