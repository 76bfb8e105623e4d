; Calls and macro invocations. The arguments of a macro are only tokens here.
(call_expression function: (_) @name) @call
(macro_invocation macro: (_) @name) @call
