; require, require_relative, load and autoload
(call
  !receiver
  method: (identifier) @_method
  arguments: (argument_list (_) @name .)
  (#any-of? @_method "require" "require_relative" "load" "autoload")) @import
