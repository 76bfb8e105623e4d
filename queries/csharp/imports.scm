; Using directives.
(using_directive (_) @name .) @import
