; Structs and interfaces, the nearest that Go has to classes
; includes: structs
; includes: interfaces
