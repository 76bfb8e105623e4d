#define IS_CPP false
#include "cfamily_scanner.h"
#include "tree_sitter/alloc.h"

void* tree_sitter_c_external_scanner_create(void) { return ts_calloc(1, sizeof(Conditionals)); }

void tree_sitter_c_external_scanner_destroy(void* payload) { ts_free(payload); }

unsigned tree_sitter_c_external_scanner_serialize(void* payload, char* buffer) {
  return save_conditionals(payload, buffer);
}

void tree_sitter_c_external_scanner_deserialize(void* payload, const char* buffer, unsigned length) {
  restore_conditionals(payload, buffer, length);
}

bool tree_sitter_c_external_scanner_scan(void* payload, TSLexer* lexer, const bool* valid_symbols) {
  const Token token = scan_cfamily(lexer, payload, valid_symbols);
  lexer->result_symbol = token;
  return token != NO_TOKEN;
}
