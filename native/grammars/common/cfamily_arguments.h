// Arguments that are no expressions, and so can only be a macro's. Each function ends the token with the argument.
#pragma once

#include "cfamily_words.h"

static inline bool ends_argument(int32_t c) { return c == ',' || c == ')'; }

/** `struct job`, `const Job &job` or `Job *` */
static bool scan_type_argument(TSLexer* lexer) {
  char word[MAX_WORD];
  read_word(lexer, word);
  lexer->mark_end(lexer);
  int32_t next = pass_gap(lexer).next;
  // Upstream's C reads a lone `int` as a name.
  if (ends_argument(next)) return IS_CPP && kind_of(word) == TYPE_KEYWORD;
  if (!starts_word(next) && !is_one_of(next, "*&")) return false;

  const WordKind kind = kind_of(word);
  if (kind != NAME && kind != TYPE_KEYWORD && kind != MODIFIER) return false;
  for (unsigned steps = 0; steps < MAX_WORD && !ends_argument(next); steps++) {
    if (kind != NAME && starts_word(next)) {
      read_word(lexer, word);
    } else if (is_one_of(next, kind == NAME ? "*&" : "*&:<>[]")) {
      step(lexer);
    } else {
      return false;
    }
    lexer->mark_end(lexer);
    next = pass_gap(lexer).next;
  }
  return ends_argument(next);
}

/** `.field`, `==` or nothing at all */
static bool scan_punctuation_argument(TSLexer* lexer) {
  static const char OPERATORS[] = "+-*%<>=!&|^";
  if (accept(lexer, '.')) {
    if (!starts_word(lexer->lookahead)) return false;
    while (continues_word(lexer->lookahead) || lexer->lookahead == '.') step(lexer);
  } else if (is_one_of(lexer->lookahead, OPERATORS)) {
    step(lexer);
    if (is_one_of(lexer->lookahead, OPERATORS)) step(lexer);
  } else if (lexer->lookahead != ',') {
    return false;
  }
  lexer->mark_end(lexer);
  return ends_argument(pass_gap(lexer).next);
}

static bool scan_macro_argument(TSLexer* lexer) {
  return starts_word(lexer->lookahead) ? scan_type_argument(lexer) : scan_punctuation_argument(lexer);
}

/** The whole list, for a macro whose arguments are not parsed. */
static bool scan_opaque_arguments(TSLexer* lexer) {
  if (!pass_arguments(lexer).closed) return false;
  lexer->mark_end(lexer);
  return true;
}
