; Traits.
(trait_definition name: (_) @name) @interface
