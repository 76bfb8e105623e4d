// What depends on the dialect or on the start of a line: strings, `#` comments and the end of a statement.
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "tree_sitter/parser.h"

enum { END, DELIMITER_STATEMENT, STRING, BACKQUOTED, HASH_COMMENT, ERROR_RECOVERY };
enum { MAX_WORD = 64 };

typedef struct {
  // Backquotes and DELIMITER show it. A backslash then escapes in any string.
  bool is_mysql;
  // Empty for a semicolon.
  char delimiter[8];
} Dialect;

static int32_t take(TSLexer *lexer) {
  const int32_t taken = lexer->lookahead;
  lexer->advance(lexer, false);
  return taken;
}

static bool take_text(TSLexer *lexer, const char *text) {
  for (; *text && lexer->lookahead == *text; text++) take(lexer);
  return !*text;
}

static size_t take_word(TSLexer *lexer, char *word) {
  size_t length = 0;
  while (length < MAX_WORD - 2 && (iswalnum(lexer->lookahead) || lexer->lookahead == '_')) {
    word[length++] = (char)towlower(take(lexer));
  }
  word[length] = 0;
  return length;
}

static bool finish(TSLexer *lexer, TSSymbol symbol) {
  lexer->mark_end(lexer);
  lexer->result_symbol = symbol;
  return true;
}

// Without `escapes`, a backslash still escapes a quote that a letter follows, which could not end a string.
static bool scan_quoted(TSLexer *lexer, bool escapes, TSSymbol symbol) {
  const int32_t quote = take(lexer);
  for (int32_t previous = 0; !lexer->eof(lexer);) {
    const int32_t current = take(lexer);
    if (current == '\\' ? escapes : current == quote && lexer->lookahead == quote) take(lexer);
    else if (current == quote && !(previous == '\\' && iswalpha(lexer->lookahead))) return finish(lexer, symbol);
    previous = current;
  }
  return false;
}

// $tag$ … $tag$
static bool scan_dollar_quoted(TSLexer *lexer) {
  char tag[MAX_WORD], word[MAX_WORD];
  take(lexer);
  take_word(lexer, tag);
  if (take(lexer) != '$') return false;
  while (!lexer->eof(lexer)) {
    if (take(lexer) != '$') continue;
    take_word(lexer, word);
    if (strcmp(word, tag) == 0 && take_text(lexer, "$")) return finish(lexer, STRING);
  }
  return false;
}

static bool scan_delimiter(Dialect *dialect, TSLexer *lexer) {
  while (lexer->lookahead == ' ' || lexer->lookahead == '\t') take(lexer);
  *dialect = (Dialect){.is_mysql = true};
  for (size_t at = 0; at + 1 < sizeof dialect->delimiter && lexer->lookahead > ' '; at++) {
    dialect->delimiter[at] = (char)take(lexer);
  }
  if (strcmp(dialect->delimiter, ";") == 0) dialect->delimiter[0] = 0;
  return finish(lexer, DELIMITER_STATEMENT);
}

static bool scan_word(Dialect *dialect, TSLexer *lexer, const bool *valid, bool starts_line) {
  char word[MAX_WORD];
  take_word(lexer, word);
  if (valid[STRING] && strcmp(word, "e") == 0 && lexer->lookahead == '\'') return scan_quoted(lexer, true, STRING);
  if (valid[DELIMITER_STATEMENT] && strcmp(word, "delimiter") == 0) return scan_delimiter(dialect, lexer);
  // Some dialects need no semicolon.
  lexer->result_symbol = END;
  return valid[END] && starts_line && (strcmp(word, "create") == 0 || strcmp(word, "go") == 0);
}

bool tree_sitter_sql_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {
  Dialect *dialect = state;
  if (valid[ERROR_RECOVERY]) return false;
  lexer->mark_end(lexer);
  bool starts_line = valid[DELIMITER_STATEMENT];
  for (; iswspace(lexer->lookahead); lexer->advance(lexer, true)) starts_line |= lexer->lookahead == '\n';

  const int32_t first = lexer->lookahead;
  const char *delimiter = dialect->delimiter[0] ? dialect->delimiter : ";";
  if (lexer->eof(lexer)) {
    lexer->result_symbol = END;
    return valid[END];
  }
  if (first == delimiter[0]) return valid[END] && take_text(lexer, delimiter) && finish(lexer, END);
  if (first == '\'') return valid[STRING] && scan_quoted(lexer, dialect->is_mysql, STRING);
  if (first == '$') return valid[STRING] && scan_dollar_quoted(lexer);
  if (first == '`') return valid[BACKQUOTED] && (dialect->is_mysql = true) && scan_quoted(lexer, false, BACKQUOTED);
  if (first != '#') return iswalpha(first) && scan_word(dialect, lexer, valid, starts_line);

  // Elsewhere it is an operator, or starts the name of a temporary table.
  take(lexer);
  if (!dialect->is_mysql && !(starts_line && !iswalpha(lexer->lookahead))) return false;
  while (lexer->lookahead != '\n' && !lexer->eof(lexer)) take(lexer);
  return finish(lexer, HASH_COMMENT);
}

void *tree_sitter_sql_external_scanner_create(void) { return calloc(1, sizeof(Dialect)); }

void tree_sitter_sql_external_scanner_destroy(void *state) { free(state); }

unsigned tree_sitter_sql_external_scanner_serialize(void *state, char *buffer) {
  memcpy(buffer, state, sizeof(Dialect));
  return sizeof(Dialect);
}

void tree_sitter_sql_external_scanner_deserialize(void *state, const char *buffer, unsigned size) {
  memset(state, 0, sizeof(Dialect));
  if (size == sizeof(Dialect)) memcpy(state, buffer, size);
}
