; Constant assignments
(assignment left: [(constant) (scope_resolution)] @name) @constant
