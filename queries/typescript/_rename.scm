; inherits: ecmascript
(index_signature name: (_) @unrelated)
(ambient_declaration) @ambient
[(ambient_declaration "global") (module name: (string))] @augmentation
