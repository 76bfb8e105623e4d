// Reads ahead from the start of an SCSS or Less statement, to tell `a:hover {` from `a: hover;`. No token has text.
#pragma once

#include <wctype.h>

#include "tree_sitter/parser.h"

enum { RULE_START, MIXIN_START, IMPLIED_SEMICOLON, ERROR_RECOVERY };

// Keeps a file that never ends a statement from being read again at each token.
enum { MAX_LOOKAHEAD = 1 << 16 };

static int32_t take(TSLexer *lexer) {
  const int32_t taken = lexer->lookahead;
  lexer->advance(lexer, false);
  return taken;
}

static void skip_past(TSLexer *lexer, int32_t end) {
  for (int32_t taken = 0; taken != end && taken != '\n' && !lexer->eof(lexer);) {
    taken = take(lexer);
    if (taken == '\\' && end != '\n') take(lexer);
  }
}

static void skip_block_comment(TSLexer *lexer) {
  take(lexer);
  while (!lexer->eof(lexer) && !(take(lexer) == '*' && lexer->lookahead == '/')) continue;
  take(lexer);
}

static bool block_follows(TSLexer *lexer, int32_t previous) {
  int depth = 0;
  for (int count = 0; count < MAX_LOOKAHEAD && !lexer->eof(lexer); count++) {
    const int32_t current = take(lexer);
    const bool interpolates = current == '{' && (previous == '#' || previous == '@' || previous == '$');
    if (current == '\\') {
      take(lexer);
    } else if (current == '"' || current == '\'' || current == '`') {
      skip_past(lexer, current);
    } else if (current == '/' && lexer->lookahead == '*') {
      skip_block_comment(lexer);
    } else if (current == '/' && lexer->lookahead == '/' && (depth == 0 || iswspace(previous))) {
      skip_past(lexer, '\n');
    } else if (current == '(' || current == '[' || interpolates || (current == '{' && depth > 0)) {
      depth++;
    } else if (depth > 0) {
      depth -= current == ')' || current == ']' || current == '}';
    } else if (current == '{' || current == ';' || current == '}') {
      return current == '{';
    }
    previous = current;
  }
  return false;
}

static bool scan_stylesheet(TSLexer *lexer, const bool *valid) {
  if (valid[ERROR_RECOVERY]) return false;
  if (valid[IMPLIED_SEMICOLON]) lexer->mark_end(lexer);
  while (iswspace(lexer->lookahead)) lexer->advance(lexer, true);
  if (lexer->lookahead == '}' || lexer->eof(lexer)) {
    lexer->result_symbol = IMPLIED_SEMICOLON;
    return valid[IMPLIED_SEMICOLON];
  }
  if (!valid[RULE_START] || lexer->lookahead == '/' || lexer->lookahead == '$') return false;
  lexer->mark_end(lexer);
  lexer->result_symbol = RULE_START;
  if (lexer->lookahead == '@') return take(lexer) && lexer->lookahead == '{' && block_follows(lexer, '@');

  int32_t previous = 0;
  if (valid[MIXIN_START] && (lexer->lookahead == '.' || lexer->lookahead == '#')) {
    previous = take(lexer);
    while (iswalnum(lexer->lookahead) || lexer->lookahead == '-' || lexer->lookahead == '_') previous = take(lexer);
    while (lexer->lookahead == ' ') previous = take(lexer);
    if (lexer->lookahead == '(') lexer->result_symbol = MIXIN_START;
  }
  return block_follows(lexer, previous);
}

#define STYLESHEET_SCANNER(name)                                                                            \
  void *tree_sitter_##name##_external_scanner_create(void) { return NULL; }                                 \
  void tree_sitter_##name##_external_scanner_destroy(void *state) {}                                        \
  unsigned tree_sitter_##name##_external_scanner_serialize(void *state, char *buffer) { return 0; }         \
  void tree_sitter_##name##_external_scanner_deserialize(void *state, const char *buffer, unsigned size) {} \
  bool tree_sitter_##name##_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {         \
    return scan_stylesheet(lexer, valid);                                                                   \
  }
