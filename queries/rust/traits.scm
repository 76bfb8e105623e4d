; Traits.
(trait_item name: (_) @name) @trait
