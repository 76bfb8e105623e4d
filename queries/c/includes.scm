; #include directives.
(preproc_include path: (_) @name) @include
