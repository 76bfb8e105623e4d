; Comments and documentation attributes
(comment) @comment
((unary_operator operand: (call target: (identifier) @_name)) @doc (#any-of? @_name "doc" "moduledoc" "typedoc"))
