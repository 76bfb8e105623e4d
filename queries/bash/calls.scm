; Commands
(command name: (command_name) @name) @call
