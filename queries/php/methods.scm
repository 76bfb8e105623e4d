; Methods and constructors.
(method_declaration name: (name) @name) @method
