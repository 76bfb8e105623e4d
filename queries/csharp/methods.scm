; Methods and constructors.
[(method_declaration name: (identifier) @name) (constructor_declaration name: (identifier) @name)] @method
