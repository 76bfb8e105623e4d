; Instance and singleton methods
[(method name: (_) @name) (singleton_method name: (_) @name)] @method
