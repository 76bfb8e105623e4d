(comment) @comment
(string_content) @string
(statement_identifier) @unrelated
(preproc_include path: [(string_literal) (system_lib_string)] @unrelated)
