; Structs and unions.
[(struct_item name: (_) @name) (union_item name: (_) @name)] @struct
