; inherits: ecmascript
(index_signature name: (_) @unrelated)
