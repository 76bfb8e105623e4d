; Local and remote calls
(call target: (dot right: (_) @name)) @call
(call target: (identifier) @name (#not-match? @name "^(def(n?p?|macrop?|guardp?|delegate|module|protocol|impl|struct)|alias|import|require|use)$")) @call
