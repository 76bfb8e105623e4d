; Methods of named types and of interfaces
(method_declaration name: (field_identifier) @name) @method
(method_elem name: (field_identifier) @name) @method
