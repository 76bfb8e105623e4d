// Adds Scala 3's leading infix operators: a line that starts with `&& b` or `++ b` goes on from the one before.
#include "tree_sitter/parser.h"

// Upstream's entry point becomes a function private to this file.
static bool upstream_scan(void *payload, TSLexer *lexer, const bool *valid_symbols);
#define tree_sitter_scala_external_scanner_scan upstream_scan
#include "upstream_scanner.c"
#undef tree_sitter_scala_external_scanner_scan

#include <string.h>

static bool is_operator_character(int32_t character) {
  return character > 0 && character < 128 && strchr("!#%&*+-:<=>?\\^|~", character);
}

// The operator must be followed by a space and its operand, unlike the prefix in `-a` or a lone `???`.
static bool starts_with_infix_operator(TSLexer *lexer) {
  if (!is_operator_character(lexer->lookahead)) return false;
  while (is_operator_character(lexer->lookahead)) lexer->advance(lexer, false);
  if (lexer->lookahead != ' ') return false;
  while (lexer->lookahead == ' ') lexer->advance(lexer, false);
  return !lexer->eof(lexer) && !iswspace(lexer->lookahead) && lexer->lookahead != '/' && lexer->lookahead != '}';
}

bool tree_sitter_scala_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid_symbols) {
  if (!upstream_scan(payload, lexer, valid_symbols)) return false;
  return lexer->result_symbol != AUTOMATIC_SEMICOLON || !starts_with_infix_operator(lexer);
}
