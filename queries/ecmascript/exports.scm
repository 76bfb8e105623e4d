(export_statement declaration: (_ name: (_) @name)) @export
(export_statement declaration: [(lexical_declaration (variable_declarator name: (_) @name))
                                (variable_declaration (variable_declarator name: (_) @name))]) @export
(export_statement (export_clause (export_specifier name: (_) @name !alias))) @export
(export_statement (export_clause (export_specifier alias: (_) @name))) @export
(export_statement (namespace_export (_) @name)) @export
(export_statement "*" @name) @export
(export_statement "default" @name value: (_)) @export
(assignment_expression
  left: (member_expression) @name
  (#match? @name "^(module\\.exports|exports)(\\.[^.]+)?$")) @export
