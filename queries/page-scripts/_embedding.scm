; What HTML, Vue and Svelte share: script and style elements.

(script_element
  (start_tag (attribute) @_attribute)
  (#match? @_attribute "(?i)^(type|lang)\\s*=")
  (#not-match? @_attribute "(?i)=\\s*[\"']?(module|[jt]sx?|((text|application)/(x-)?)?((java|ecma|type)script|babel|jsx))?(;[^\"']*)?[\"']?$")) @ignore

((script_element (start_tag (attribute) @_lang)) @guest (#match? @_lang "^lang\\s*=\\s*[\"']?tsx") (#set! guest "tsx"))
((script_element (start_tag (attribute) @_lang)) @guest
 (#match? @_lang "(?i)^(lang|type)\\s*=.*(\\bts\\b|typescript)")
 (#set! guest "typescript"))

; The empty block ends the last statement without becoming a part of it.
(script_element (raw_text) @code (#set! write "$1\n{}\n"))

(script_element
  (start_tag (attribute) @import)
  (#not-match? @import "\\{[%{][^}]*$")
  (#set! find "(?i)^src\\s*=\\s*[\"']?\\s*(.*?)\\s*[\"']?$")
  (#set! form "script"))
([(start_tag (tag_name) @_tag (attribute) @_rel) (self_closing_tag (tag_name) @_tag (attribute) @_rel)] @ignore
 (#match? @_tag "^(link|LINK)$")
 (#match? @_rel "(?i)^rel\\s*=\\s*[\"']?(canonical|alternate|preconnect|dns-prefetch|next|prev|author|help|license|me)[\"']?$"))
([(start_tag (tag_name) @_tag (attribute) @import) (self_closing_tag (tag_name) @_tag (attribute) @import)]
 (#match? @_tag "^(link|LINK)$")
 (#not-match? @import "\\{[%{][^}]*$")
 (#set! find "(?i)^href\\s*=\\s*[\"']?\\s*(.*?)\\s*[\"']?$")
 (#set! form "url"))

(style_element (start_tag (attribute) @import) (#set! find "^src\\s*=\\s*[\"']?(.*?)[\"']?$") (#set! form "css"))
(style_element
  (start_tag) @_tag
  (raw_text) @import
  (#match? @_tag "lang\\s*=\\s*[\"']?s[ac]ss")
  (#set! find "/\\*.*?\\*/|//[^\n]*|@(?:import|use|forward)\\s+(?:url\\()?[\"']([^\"'\n]+)")
  (#set! form "sass"))
(style_element
  (start_tag) @_tag
  (raw_text) @import
  (#match? @_tag "lang\\s*=\\s*[\"']?less")
  (#set! find "/\\*.*?\\*/|//[^\n]*|@import\\s+(?:\\([^)]*\\)\\s*|url\\()?[\"']([^\"'\n]+)")
  (#set! form "less"))
(style_element
  (start_tag) @_tag
  (raw_text) @import
  (#not-match? @_tag "lang\\s*=\\s*[\"']?(s[ac]ss|less)")
  (#set! find "/\\*.*?\\*/|@import\\s+(?:url\\(\\s*[\"']?|[\"'])([^\"')\n]+)")
  (#set! form "css"))
