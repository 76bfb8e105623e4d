; Traits.
(trait_declaration name: (name) @name) @trait
