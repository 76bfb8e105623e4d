; Calls
(call function: (_) @name) @call
