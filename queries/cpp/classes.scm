; Classes, structs, unions and enums that have a body.
(class_specifier name: (_) @name body: (_)) @class
; inherits: c
