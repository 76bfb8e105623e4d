// Ends of statements, comments and string contents. It replaces the published scanner, which needs a line break before
// a class's closing brace and never returns if a file ends in an annotation.
#include <string.h>
#include <wctype.h>

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

enum Token {
  SEMI,
  CLASS_MEMBER_SEMI,
  BLOCK_COMMENT,
  NOT_IS,
  IN,
  SAFE_DOT,
  MULTILINE_STRING_CONTENT,
  CONSTRUCTOR,
  GET,
  SET,
  STRING_CONTENT,
  NOT_IN,
};

enum { WORD_SIZE = 16, MAX_MODIFIERS = 16, MAX_ARGUMENTS_LENGTH = 4096 };

typedef struct {
  // A line break before the last comment ended a statement.
  bool owes_semi;
} Scanner;

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static bool take(TSLexer *lexer, int32_t character) {
  if (lexer->lookahead != character) return false;
  advance(lexer);
  return true;
}

static bool starts_name(int32_t character) { return iswalpha(character) || character == '_' || character > 127; }
static bool in_name(int32_t character) { return starts_name(character) || iswdigit(character); }

// True if it passed a line break.
static bool pass_space(TSLexer *lexer, bool skip) {
  bool has_break = false;
  for (; iswspace(lexer->lookahead); lexer->advance(lexer, skip)) has_break |= lexer->lookahead == '\n';
  return has_break;
}

static void read_word(TSLexer *lexer, char word[WORD_SIZE]) {
  size_t length = 0;
  for (; in_name(lexer->lookahead); advance(lexer)) {
    if (length < WORD_SIZE - 1) word[length++] = lexer->lookahead < 128 ? (char)lexer->lookahead : '?';
  }
  word[length] = 0;
}

static bool is(const char *word, const char *other) { return strcmp(word, other) == 0; }

static bool emit(TSLexer *lexer, enum Token token) {
  lexer->mark_end(lexer);
  lexer->result_symbol = token;
  return true;
}

static void pass_parentheses(TSLexer *lexer) {
  for (int depth = 0, length = 0; !lexer->eof(lexer) && length < MAX_ARGUMENTS_LENGTH; length++) {
    depth += (lexer->lookahead == '(') - (lexer->lookahead == ')');
    advance(lexer);
    if (depth == 0) return;
  }
}

// After `get` or `set`, which may as well be the name of a function that is called.
static bool is_accessor(TSLexer *lexer, bool takes_value) {
  if (pass_space(lexer, false) || lexer->eof(lexer)) return lexer->lookahead != '.';
  if (lexer->lookahead != '(') return lexer->lookahead == ';' || lexer->lookahead == '}' || lexer->lookahead == '/';
  advance(lexer);
  pass_space(lexer, false);
  if (takes_value) {
    if (!starts_name(lexer->lookahead) && lexer->lookahead != '@') return false;
    while (lexer->lookahead != ')' && lexer->lookahead != '\n' && !lexer->eof(lexer)) advance(lexer);
  }
  if (!take(lexer, ')')) return false;
  pass_space(lexer, false);
  return lexer->lookahead == '=' || lexer->lookahead == '{' || lexer->lookahead == ':';
}

static bool is_modifier(const char *word) {
  static const char *const modifiers[] = {"public", "private", "protected", "internal", "inline", "actual", "external"};
  for (size_t at = 0; at < sizeof modifiers / sizeof *modifiers; at++) {
    if (is(word, modifiers[at])) return true;
  }
  return false;
}

// An accessor or a primary constructor, after any annotations and modifiers. `word` is empty at an annotation.
static bool continues_declaration(TSLexer *lexer, const bool *valid, char word[WORD_SIZE]) {
  if (!valid[GET] && !valid[SET] && !valid[CONSTRUCTOR]) return false;
  for (int count = 0; count < MAX_MODIFIERS; count++) {
    if (!word[0] && take(lexer, '@')) {
      while (in_name(lexer->lookahead) || lexer->lookahead == '.' || lexer->lookahead == ':') advance(lexer);
      if (lexer->lookahead == '(') pass_parentheses(lexer);
    } else if (!is_modifier(word)) {
      break;
    }
    pass_space(lexer, false);
    read_word(lexer, word);
  }
  if (is(word, "constructor")) return valid[CONSTRUCTOR];
  if (is(word, "get")) return valid[GET] && is_accessor(lexer, false);
  return is(word, "set") && valid[SET] && is_accessor(lexer, true);
}

static bool word_continues(TSLexer *lexer, const bool *valid) {
  char word[WORD_SIZE];
  read_word(lexer, word);
  if (is(word, "catch") || is(word, "finally") || is(word, "as")) return true;
  if (is(word, "else")) {
    pass_space(lexer, false);
    return !(take(lexer, '-') && lexer->lookahead == '>');
  }
  if (is(word, "by") || is(word, "where")) {
    pass_space(lexer, false);
    return starts_name(lexer->lookahead);
  }
  return continues_declaration(lexer, valid, word);
}

// Whether the code at the start of a line belongs to the statement before it.
static bool line_continues(TSLexer *lexer, const bool *valid) {
  const int32_t first = lexer->lookahead;
  if (take(lexer, ':')) return lexer->lookahead != ':';
  if (take(lexer, '!')) return lexer->lookahead == '=';
  if (first > 0 && first < 128 && strchr(",.*%<>={[|&?", first)) return true;
  return word_continues(lexer, valid);
}

// After the opening mark. Comments nest.
static bool pass_block_comment(TSLexer *lexer) {
  for (unsigned depth = 1; depth > 0;) {
    if (lexer->eof(lexer)) return false;
    if (take(lexer, '*')) {
      depth -= take(lexer, '/');
    } else if (take(lexer, '/')) {
      depth += take(lexer, '*');
    } else {
      advance(lexer);
    }
  }
  return true;
}

static bool scan_string_content(TSLexer *lexer, bool is_multiline) {
  lexer->result_symbol = is_multiline ? MULTILINE_STRING_CONTENT : STRING_CONTENT;
  for (bool has_content = false;; has_content = true) {
    lexer->mark_end(lexer);
    const int32_t first = lexer->lookahead;
    if (lexer->eof(lexer) || (!is_multiline && (first == '"' || first == '\\' || first == '\n'))) return has_content;
    advance(lexer);
    if (first == '$' && (iswalpha(lexer->lookahead) || lexer->lookahead == '_' || lexer->lookahead == '{'))
      return has_content;
    if (first == '"' && take(lexer, '"') && lexer->lookahead == '"') return has_content;
  }
}

// `?.`, `!is`, `!in`, and the `in` that starts a branch of `when`.
static bool scan_operator(TSLexer *lexer, const bool *valid) {
  if (take(lexer, '?')) return valid[SAFE_DOT] && take(lexer, '.') && emit(lexer, SAFE_DOT);
  const bool is_negated = take(lexer, '!');
  if (lexer->lookahead != 'i') return false;
  char word[WORD_SIZE];
  read_word(lexer, word);
  if (!is_negated) return valid[IN] && !valid[SEMI] && is(word, "in") && emit(lexer, IN);
  if (is(word, "is")) return valid[NOT_IS] && emit(lexer, NOT_IS);
  return is(word, "in") && valid[NOT_IN] && emit(lexer, NOT_IN);
}

bool tree_sitter_kotlin_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  const bool is_recovering = valid[STRING_CONTENT] && valid[SEMI];
  if (!is_recovering && (valid[STRING_CONTENT] || valid[MULTILINE_STRING_CONTENT]))
    return scan_string_content(lexer, valid[MULTILINE_STRING_CONTENT]);

  const bool may_end = valid[SEMI] || valid[CLASS_MEMBER_SEMI];
  const enum Token semi = valid[SEMI] ? SEMI : CLASS_MEMBER_SEMI;
  emit(lexer, semi);
  const bool has_break = pass_space(lexer, true);
  const bool is_owed = scanner->owes_semi;
  scanner->owes_semi = false;
  if (may_end && is_owed) return true;

  // A comment comes first, and the line break after it ends the statement.
  if (take(lexer, '/')) {
    if (!take(lexer, '*') || !pass_block_comment(lexer)) return false;
    emit(lexer, BLOCK_COMMENT);
    scanner->owes_semi = may_end && has_break && !pass_space(lexer, false) && !line_continues(lexer, valid);
    return true;
  }
  if (!may_end || lexer->lookahead == '?') return scan_operator(lexer, valid);
  if (take(lexer, ';')) {
    while (take(lexer, ';')) continue;
    emit(lexer, semi);
    return pass_space(lexer, false) || !word_continues(lexer, valid);
  }
  if (is_recovering && !has_break) return false;
  if (lexer->eof(lexer) || (lexer->lookahead == '}' && semi == CLASS_MEMBER_SEMI)) return true;
  return has_break ? !line_continues(lexer, valid) : scan_operator(lexer, valid);
}

void *tree_sitter_kotlin_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_kotlin_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_kotlin_external_scanner_serialize(void *payload, char *buffer) {
  buffer[0] = 1;
  return ((Scanner *)payload)->owes_semi;
}

void tree_sitter_kotlin_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  (void)buffer;
  ((Scanner *)payload)->owes_semi = length > 0;
}
