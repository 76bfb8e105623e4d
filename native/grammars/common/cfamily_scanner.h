// The scanner that C and C++ share. cfamily.js shows where each of its tokens goes.
#pragma once

#include "cfamily_directives.h"
#include "cfamily_macros.h"

static Token scan_cfamily(TSLexer* lexer, Conditionals* open, const bool* valid) {
  const bool is_recovering = valid[IN_ERROR_RECOVERY];
  if (is_recovering ? open->depth == 0 : valid[IN_DIRECTIVE]) return NO_TOKEN;

  bool starts_line = false;
  uint32_t blanks = 0;
  for (; is_blank(lexer->lookahead); blanks++) {
    starts_line |= lexer->lookahead == '\n';
    lexer->advance(lexer, true);
  }
  if (lexer->lookahead == '#') {
    // A directive takes its line break with it, so the next one has none before it.
    starts_line = starts_line || lexer->get_column(lexer) == blanks;
    return starts_line && scan_directive(lexer, open, valid) ? PREPROC_LINE : NO_TOKEN;
  }
  if (is_recovering) return NO_TOKEN;

  const Token token =
      starts_word(lexer->lookahead) ? scan_word(lexer, valid) : scan_punctuation(lexer, valid, starts_line);
  return token != NO_TOKEN && valid[token] ? token : NO_TOKEN;
}

enum { CONDITIONALS_SIZE = 1 + sizeof(uint32_t) };

/** Writes nothing in the usual state, because the parser merges only those readings whose states are equal. */
static unsigned save_conditionals(const Conditionals* open, char* buffer) {
  if (open->depth == 0) return 0;
  buffer[0] = (char)open->depth;
  memcpy(buffer + 1, &open->first_only, sizeof open->first_only);
  return CONDITIONALS_SIZE;
}

static void restore_conditionals(Conditionals* open, const char* buffer, unsigned length) {
  *open = (Conditionals){0};
  if (length == 0) return;
  open->depth = (uint8_t)buffer[0];
  memcpy(&open->first_only, buffer + 1, sizeof open->first_only);
}
