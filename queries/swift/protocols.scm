; Protocols.
(protocol_declaration name: (type_identifier) @name) @protocol
