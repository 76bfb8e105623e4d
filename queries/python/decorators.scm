; Decorators
(decorator [(identifier) @name (attribute) @name (subscript) @name (call function: (_) @name)]) @decorator
