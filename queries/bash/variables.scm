; Assignments to variables
(variable_assignment name: (_) @name) @variable
