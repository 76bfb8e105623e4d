; `use` and `extern crate` declarations, and modules that are loaded from a file.
[(use_declaration argument: (_) @name) (extern_crate_declaration name: (_) @name) (mod_item name: (_) @name !body)] @import
