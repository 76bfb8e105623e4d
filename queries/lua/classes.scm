; Tables that are their own __index, and those that a class library makes
(assignment_statement
  (variable_list . (dot_index_expression table: (identifier) @name field: (_) @_field))
  (expression_list . (identifier) @_index)
  (#eq? @_field "__index")
  (#eq? @name @_index)
  (#not-eq? @name "self")) @class
(assignment_statement
  (variable_list . (_) @name)
  (expression_list . (function_call name: (_) @_maker))
  (#match? @_maker "(^|\\.)[Cc]lass$|:(extend|subclass|derive)$")) @class
