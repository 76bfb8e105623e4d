; Declarations of variables.
(declaration name: (_) @name) @variable
