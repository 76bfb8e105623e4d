; Tables, by their header.
(table . (_) @name) @table
(table_array_element . (_) @name) @table
