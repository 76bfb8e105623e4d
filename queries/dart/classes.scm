; Classes, mixins, enums and extension types.
[(class_definition name: (identifier) @name)
 (class_definition (mixin_application_class . (identifier) @name))
 (mixin_declaration (identifier) @name)
 (enum_declaration name: (identifier) @name)
 (extension_type_declaration name: (identifier) @name)] @class
