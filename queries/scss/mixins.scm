; Mixins, by name.
(mixin_statement name: (_) @name) @mixin
