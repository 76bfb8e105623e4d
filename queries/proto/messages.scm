; Messages and enums.
(message name: (_) @name) @message
(enum name: (_) @name) @enum
