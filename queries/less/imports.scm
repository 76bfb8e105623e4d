; @import statements, named by their address.
(import_statement
  [(string_value (string_content) @name)
   (call_expression (arguments [(string_value (string_content) @name) (plain_value) @name]))]) @import
