; Imports.
(import (qualified_identifier) @name) @import
