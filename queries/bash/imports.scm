; The source and . commands
(command name: (command_name) @_command . argument: (_) @name (#any-of? @_command "source" ".")) @import
