; Enums.
(enum_item name: (_) @name) @enum
