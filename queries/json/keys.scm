; Keys with their values.
(pair key: (string (string_content) @name)) @key
