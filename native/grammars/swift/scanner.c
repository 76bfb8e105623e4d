#define tree_sitter_swift_external_scanner_create upstream_create
#define tree_sitter_swift_external_scanner_scan upstream_scan
#include "upstream_scanner.c"
#undef tree_sitter_swift_external_scanner_create
#undef tree_sitter_swift_external_scanner_scan

// Upstream allocates no bytes for its state.
void* tree_sitter_swift_external_scanner_create(void) { return calloc(1, sizeof(struct ScannerState)); }

// `#if` and its kin are left to the grammar's own `directive` token.
bool tree_sitter_swift_external_scanner_scan(void* payload, TSLexer* lexer, const bool* valid_symbols) {
  return upstream_scan(payload, lexer, valid_symbols) &&
         (lexer->result_symbol < DIRECTIVE_IF || lexer->result_symbol > DIRECTIVE_ENDIF);
}
