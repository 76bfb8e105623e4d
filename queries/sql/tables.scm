; Tables and views that are created.
(create_table name: (_ name: (_) @name)) @table
(create_view name: (_ name: (_) @name)) @view
