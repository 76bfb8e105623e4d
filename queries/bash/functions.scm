; Function definitions
(function_definition name: (_) @name) @function
