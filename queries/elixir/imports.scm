; alias, import, require and use
((call target: (identifier) @_form (arguments . (_) @name)) @import (#any-of? @_form "alias" "import" "require" "use"))
