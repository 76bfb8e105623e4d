// Reading ahead in C and C++ text: blanks, comments, literals and brackets.
#pragma once

#include <string.h>

#include "cfamily_tokens.h"

// Every look ahead is bounded, so that parsing stays linear whatever the input.
enum { MAX_WORD = 64, MAX_BRACKETED = 4000, MAX_BRACKET_DEPTH = 16 };

static inline void step(TSLexer* lexer) { lexer->advance(lexer, false); }
static inline bool at_end(TSLexer* lexer) { return lexer->lookahead == 0 && lexer->eof(lexer); }
static inline bool is_upper(int32_t c) { return c >= 'A' && c <= 'Z'; }
static inline bool is_lower(int32_t c) { return c >= 'a' && c <= 'z'; }
static inline bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }
static inline bool is_blank(int32_t c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool starts_word(int32_t c) { return is_lower(c) || is_upper(c) || c == '_'; }
static inline bool continues_word(int32_t c) { return starts_word(c) || is_digit(c) || c == '$' || c > 127; }
static inline bool is_one_of(int32_t c, const char* set) { return c > 0 && c < 128 && strchr(set, c); }

static inline bool accept(TSLexer* lexer, int32_t c) {
  if (lexer->lookahead != c) return false;
  step(lexer);
  return true;
}

/** Reads a whole word and keeps as much of it as fits. */
static void read_word(TSLexer* lexer, char text[MAX_WORD]) {
  unsigned length = 0;
  for (; continues_word(lexer->lookahead); step(lexer)) {
    if (length < MAX_WORD - 1) text[length++] = lexer->lookahead < 128 ? (char)lexer->lookahead : 'x';
  }
  text[length] = 0;
}

/** After a slash: passes the comment that it opens, if it opens one. */
static bool pass_comment(TSLexer* lexer) {
  if (lexer->lookahead == '/') {
    while (lexer->lookahead != '\n' && !at_end(lexer)) step(lexer);
    return true;
  }
  if (!accept(lexer, '*')) return false;
  while (!at_end(lexer)) {
    if (!accept(lexer, '*')) {
      step(lexer);
    } else if (accept(lexer, '/')) {
      break;
    }
  }
  return true;
}

/** Passes a string or character literal. An unclosed one, such as an apostrophe in prose, ends with its line. */
static void pass_literal(TSLexer* lexer) {
  const int32_t quote = lexer->lookahead;
  step(lexer);
  while (lexer->lookahead != '\n' && !at_end(lexer) && !accept(lexer, quote)) {
    if (accept(lexer, '\\')) accept(lexer, '\r');
    step(lexer);
  }
}

typedef struct {
  unsigned line_breaks;
  /** The character after the gap. The lexer stands on it, unless it is a slash. */
  int32_t next;
} Gap;

static Gap pass_gap(TSLexer* lexer) {
  for (unsigned line_breaks = 0;;) {
    for (; is_blank(lexer->lookahead); step(lexer)) line_breaks += lexer->lookahead == '\n';
    if (!accept(lexer, '/')) return (Gap){line_breaks, lexer->lookahead};
    if (!pass_comment(lexer)) return (Gap){line_breaks, '/'};
  }
}

typedef struct {
  bool present, closed;
  bool has_comma;
  /** Holds a literal or a later argument in parentheses, and no default value: unlike most parameter lists. */
  bool has_values;
  /** Holds `void`, `Type name` or `Type *name`. */
  bool has_parameters;
} Arguments;

/** From an opening parenthesis to just after its partner. */
static Arguments pass_arguments(TSLexer* lexer) {
  Arguments arguments = {.present = true};
  bool has_default = false, follows_word = false;
  for (unsigned depth = 0, steps = 0; steps < MAX_BRACKETED && !arguments.closed && !at_end(lexer); steps++) {
    const int32_t c = lexer->lookahead;
    if (depth > MAX_BRACKET_DEPTH) break;
    if (starts_word(c)) {
      char word[MAX_WORD];
      read_word(lexer, word);
      arguments.has_parameters |= depth == 1 && (follows_word || strcmp(word, "void") == 0);
      follows_word = true;
    } else if (continues_word(c)) {
      arguments.has_values |= is_digit(c);
      while (continues_word(lexer->lookahead) || (is_digit(c) && lexer->lookahead == '\'')) step(lexer);
    } else if (c == '"' || c == '\'') {
      arguments.has_values = true;
      pass_literal(lexer);
    } else {
      step(lexer);
      if (c == '/') pass_comment(lexer);
      if (c == '(' && ++depth > 1 && arguments.has_comma) arguments.has_values = true;
      if (c == ')') arguments.closed = --depth == 0;
      arguments.has_comma |= c == ',' && depth == 1;
      has_default |= c == '=';
      follows_word &= is_blank(c) || c == '*';
    }
  }
  arguments.has_values &= !has_default;
  return arguments;
}

/** From `<` to just after its partner. False if it turns out not to be a template's. */
static bool pass_template_arguments(TSLexer* lexer) {
  for (unsigned depth = 0, steps = 0; steps < MAX_BRACKETED && !at_end(lexer); steps++) {
    const int32_t c = lexer->lookahead;
    if (depth > MAX_BRACKET_DEPTH || is_one_of(c, ";{}")) break;
    step(lexer);
    if (c == '<') depth++;
    if (c == '>' && --depth == 0) return true;
  }
  return false;
}
