; Interfaces.
(interface_declaration name: (identifier) @name) @interface
