; #define directives.
(preproc_def name: (_) @name) @macro
(preproc_function_def name: (_) @name) @macro
