; require, require_relative, load and autoload
; includes: requires
