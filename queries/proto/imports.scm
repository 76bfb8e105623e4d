; Imports, named by their path.
(import path: (_) @name) @import
