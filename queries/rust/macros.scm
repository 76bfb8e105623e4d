; Macros defined with `macro_rules!`. Their invocations are among the calls.
(macro_definition name: (_) @name) @macro
