; Function and method calls
(function_call name: (_) @name) @call
