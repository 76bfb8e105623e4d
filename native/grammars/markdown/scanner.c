#define tree_sitter_markdown_external_scanner_scan markdown_upstream_scan
#include "upstream_scanner.c"
#undef tree_sitter_markdown_external_scanner_scan

// Upstream saves all open blocks in a buffer that holds 254 of them.
#define MAX_OPEN_BLOCKS 200

bool tree_sitter_markdown_external_scanner_scan(void* payload, TSLexer* lexer, const bool* valid_symbols) {
  return markdown_upstream_scan(payload, lexer, valid_symbols) && ((Scanner*)payload)->open_blocks.size <= MAX_OPEN_BLOCKS;
}
