; Structs, unions, enums and traits.
; includes: structs
; includes: enums
; includes: traits
