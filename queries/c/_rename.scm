(comment) @comment
(string_content) @string
(statement_identifier) @unrelated
(preproc_include path: [(string_literal) (system_lib_string)] @unrelated)
(preproc_call directive: (_) @_directive argument: (_) @name (#match? @_directive "undef$"))
; What is defined only in some builds. An include guard is an outermost `#ifndef`.
[(preproc_if (_ name: (identifier) @conditional))
 (preproc_elif (_ name: (identifier) @conditional))
 (preproc_else (_ name: (identifier) @conditional))
 (preproc_ifdef "#ifdef" (_ name: (identifier) @conditional))
 (preproc_ifdef (preproc_ifdef (_ name: (identifier) @conditional)))]
