; Interfaces.
(interface_declaration name: (name) @name) @interface
