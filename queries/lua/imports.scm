; require, dofile and loadfile
(function_call
  name: (identifier) @_function
  arguments: (arguments . (_) @name)
  (#any-of? @_function "require" "dofile" "loadfile")) @import
