; Class and module definitions
(class name: (_) @name) @class
(module name: (_) @name) @module
