; Style rules, named by their selectors, and at-rules.
(rule_set (selectors) @name) @rule
(keyframes_statement (keyframes_name) @name) @rule
(at_rule (at_keyword) @name) @rule
[(media_statement) (supports_statement) (scope_statement)] @rule
