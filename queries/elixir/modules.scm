; Modules, protocols and their implementations
((call target: (identifier) @_form (arguments . (_) @name)) @module (#any-of? @_form "defmodule" "defprotocol" "defimpl"))
