; Fenced code, named by its language.
(fenced_code_block (info_string (language) @name)?) @code_block
