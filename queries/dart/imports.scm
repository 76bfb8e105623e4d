; Imports, exports and parts.
[(import_specification [(uri) @name (configurable_uri . (uri) @name)])
 (library_export (configurable_uri . (uri) @name))
 (part_directive (uri) @name)] @import
