; The grammar's sections know only `#` headings, so levels do the nesting.
((atx_heading (atx_h1_marker) heading_content: (_) @name) @definition.namespace (#set! level "1") (#set! form "kind:section"))
((atx_heading (atx_h2_marker) heading_content: (_) @name) @definition.namespace (#set! level "2") (#set! form "kind:section"))
((atx_heading (atx_h3_marker) heading_content: (_) @name) @definition.namespace (#set! level "3") (#set! form "kind:section"))
((atx_heading (atx_h4_marker) heading_content: (_) @name) @definition.namespace (#set! level "4") (#set! form "kind:section"))
((atx_heading (atx_h5_marker) heading_content: (_) @name) @definition.namespace (#set! level "5") (#set! form "kind:section"))
((atx_heading (atx_h6_marker) heading_content: (_) @name) @definition.namespace (#set! level "6") (#set! form "kind:section"))
((setext_heading heading_content: (paragraph (inline) @name) (setext_h1_underline)) @definition.namespace
 (#set! level "1")
 (#set! form "kind:section"))
((setext_heading heading_content: (paragraph (inline) @name) (setext_h2_underline)) @definition.namespace
 (#set! level "2")
 (#set! form "kind:section"))
