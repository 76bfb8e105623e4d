; Calls with a receiver, arguments or a block
(call method: (_) @name) @call
