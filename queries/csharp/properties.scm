; Properties.
(property_declaration name: (identifier) @name) @property
