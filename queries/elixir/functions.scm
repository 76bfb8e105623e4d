; The clauses of functions, macros and guards
((call
  target: (identifier) @_form
  (arguments
    .
    [(identifier) @name
     (call target: (identifier) @name)
     (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")])) @function
  (#match? @_form "^def(n?p?|macrop?|guardp?|delegate)$"))
