; inherits: page-scripts

((document) @guest (#set! guest "javascript"))

([(expression (svelte_raw_text) @code)
 (if_start (svelte_raw_text) @code)
 (else_if_start (svelte_raw_text) @code)
 (key_start (svelte_raw_text) @code)
 (html_tag (svelte_raw_text) @code)
 (debug_tag (svelte_raw_text) @code)
 (render_tag (svelte_raw_text) @code)
 (each_start identifier: (svelte_raw_text) @code)]
 (#set! write "[$1\n];"))
(const_tag (svelte_raw_text) @code (#set! write "const $1\n;"))

; Blocks that bind names.
(each_statement
  (each_start parameter: (svelte_raw_text) @code)
  (#set! find "^\\s*([^(]+?|.*[}\\]][\\s\\w,]*?)\\s*(?:\\((.*)\\))?\\s*$")
  (#set! write "let [$1]; [$2];")
  (#set! open "{")
  (#set! close "}")) @around
(await_statement
  (await_start (svelte_raw_text) @code)
  (#set! find "^(.*?)(?:\\s(?:then|catch)(\\s.*)?)?$")
  (#set! write "[$1\n]; let [$2];")
  (#set! open "{")
  (#set! close "}")) @around
([(then_block (then_start (svelte_raw_text) @code)) (catch_block (catch_start (svelte_raw_text) @code))] @around
 (#set! write "let [$1];")
 (#set! open "{")
 (#set! close "}"))
(snippet_statement
  (snippet_start) @code
  (#set! find "^\\{\\s*#snippet\\s+([^(]+)(\\(.*\\))\\s*\\}$")
  (#set! write "function $1$2 {")
  (#set! close "}")) @around
(element
  (_ (attribute) @code)
  (#set! find "^let:[\\w-]+=\"?\\{(.+)\\}\"?$")
  (#set! write "let [$1];")
  (#set! open "{")
  (#set! close "}")) @around
(element
  (_ (attribute) @code)
  (#set! find "^let:(\\w+)$")
  (#set! write "let $1;")
  (#set! open "{")
  (#set! close "}")) @around

; `{value}` and `bind:value` are left out: the word also names a property, which a rename must not change.
((attribute_name) @code (#set! find "^\\{\\s*(\\.\\.\\..*)\\}$") (#set! write "[$1\n];"))
((attribute_name) @code (#set! find "^(?:use|transition|in|out|animate):([\\w.]+)(?:\\||$)") (#set! write "$1();"))

; As in JSX, an element with a capital or a dot calls its component.
(end_tag (tag_name) @code (#set! find "^([A-Z][\\w.]*|\\w+\\.[\\w.]+)$") (#set! write "$1;"))
((tag_name) @code (#set! find "^([A-Z][\\w.]*|\\w+\\.[\\w.]+)$") (#set! write "$1();"))
