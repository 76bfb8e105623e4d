(comment) @comment
[(string_content) (raw_string) (ansi_c_string) (heredoc_body)] @string
(command argument: (word) @string)
