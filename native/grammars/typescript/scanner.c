#include "tree_sitter/parser.h"

// Upstream's entry point becomes a function private to this file.
static bool upstream_scan(void* payload, TSLexer* lexer, const bool* valid_symbols);
#define tree_sitter_typescript_external_scanner_scan upstream_scan
#include "upstream_scanner.c"
#undef tree_sitter_typescript_external_scanner_scan

#include "member_break.h"

bool tree_sitter_typescript_external_scanner_scan(void* payload, TSLexer* lexer, const bool* valid_symbols) {
  return scan_with_member_breaks(payload, lexer, valid_symbols);
}
