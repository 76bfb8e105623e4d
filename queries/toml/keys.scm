; Keys with their values.
(pair . (_) @name) @key
