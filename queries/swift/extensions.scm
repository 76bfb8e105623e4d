; Extensions, named by the type that they extend.
(class_declaration declaration_kind: "extension" . (_) @name) @extension
