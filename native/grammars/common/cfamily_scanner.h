// The scanner that C and C++ share. cfamily.js shows where each of its tokens goes.
#pragma once

#include "cfamily_arguments.h"
#include "cfamily_directives.h"
#include "cfamily_macros.h"

static Token scan_macro(TSLexer* lexer, const bool* valid, bool starts_line) {
  const bool is_word = starts_word(lexer->lookahead);
  if (is_word && valid[IN_ENUM]) return scan_enumerator_macro(lexer);
  if (is_word && (valid[BEFORE_NAME] || valid[BEFORE_TAG] || (valid[AFTER_DECLARATOR] && !valid[STANDALONE_MACRO]))) {
    return scan_inner_annotation(lexer, valid) ? MACRO_ANNOTATION : NO_TOKEN;
  }
  if (lexer->lookahead == '(') {
    return valid[OPAQUE_ARGUMENTS] && !starts_line && scan_opaque_arguments(lexer) ? OPAQUE_ARGUMENTS : NO_TOKEN;
  }
  // Where a parameter may start as well, as in `Gear make(Part *);`, it is one.
  if (valid[MACRO_ARGUMENT] && !valid[LEADING_MACRO]) return scan_macro_argument(lexer) ? MACRO_ARGUMENT : NO_TOKEN;
  const bool is_first = valid[LEADING_MACRO] || valid[STATEMENT_MACRO] || valid[BEFORE_POINTER];
  return is_word && is_first ? scan_first_word(lexer, valid) : NO_TOKEN;
}

static Token scan_cfamily(TSLexer* lexer, Conditionals* open, const bool* valid) {
  const bool is_recovering = valid[IN_ERROR_RECOVERY];
  if (is_recovering ? open->depth == 0 : valid[IN_DIRECTIVE]) return NO_TOKEN;

  bool starts_line = false;
  for (; is_blank(lexer->lookahead); lexer->advance(lexer, true)) starts_line |= lexer->lookahead == '\n';
  if (lexer->lookahead == '#') {
    // A directive between items takes its line break with it, so the next one has none before it.
    const bool is_directive = starts_line || (!is_recovering && (valid[STANDALONE_MACRO] || valid[IN_ENUM]));
    return is_directive && scan_directive(lexer, open, valid) ? PREPROC_LINE : NO_TOKEN;
  }
  if (is_recovering) return NO_TOKEN;

  const Token token = scan_macro(lexer, valid, starts_line);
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
