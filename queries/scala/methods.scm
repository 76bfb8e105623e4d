; The methods of classes, traits, enums and objects.
(template_body [(function_definition name: (_) @name) (function_declaration name: (_) @name)] @method)
(with_template_body [(function_definition name: (_) @name) (function_declaration name: (_) @name)] @method)
(enum_body [(function_definition name: (_) @name) (function_declaration name: (_) @name)] @method)
