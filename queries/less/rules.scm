; Style rules, named by their selectors, and at-rules.
(rule_set (selectors) @name) @rule
(at_rule (at_keyword) @name) @rule
(media_statement) @rule
