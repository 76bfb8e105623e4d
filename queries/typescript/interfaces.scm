; Interfaces
(interface_declaration name: (_) @name) @interface
