; `use` of a class, function or constant, and `require` and `include`.
[(namespace_use_clause . [(name) (qualified_name)] @name)
 (require_expression (_) @name)
 (require_once_expression (_) @name)
 (include_expression (_) @name)
 (include_once_expression (_) @name)] @import
