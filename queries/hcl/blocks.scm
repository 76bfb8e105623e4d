; Blocks, named by their type.
(block . (identifier) @name) @block
