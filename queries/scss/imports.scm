; inherits: less
(use_statement . (string_value (string_content) @name)) @import
(forward_statement . (string_value (string_content) @name)) @import
