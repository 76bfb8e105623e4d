// Preprocessor directives that do not nest with the syntax around them.
//
// Upstream parses a conditional that holds whole declarations or statements. Any other one is flattened: its
// directives become `preproc_line` extras, like comments. If its branches cannot be read one after the other, as
// when each opens the same brace, only the first is parsed and the rest, if short, is part of the extra.
#pragma once

#include "cfamily_words.h"

enum { MAX_FLATTENED = 32, MAX_NESTING_AHEAD = 16, MAX_LINES_LEFT_OUT = 10 };

typedef struct {
  /** How many flattened conditionals are open. */
  uint8_t depth;
  /** A bit for each, innermost lowest: only its first branch is parsed. */
  uint32_t first_only;
} Conditionals;

typedef enum { OPENS, ALTERNATES, CLOSES, DEFINES, OTHER_DIRECTIVE } Directive;

/** From `#` to the end of the directive's name. */
static Directive read_directive(TSLexer* lexer) {
  step(lexer);
  while (lexer->lookahead == ' ' || lexer->lookahead == '\t') step(lexer);
  char name[MAX_WORD];
  read_word(lexer, name);
  if (strncmp(name, "if", 2) == 0) return OPENS;
  if (strncmp(name, "el", 2) == 0) return ALTERNATES;
  if (strcmp(name, "endif") == 0) return CLOSES;
  return strcmp(name, "define") == 0 ? DEFINES : OTHER_DIRECTIVE;
}

static void pass_directive_line(TSLexer* lexer) {
  while (lexer->lookahead != '\n' && !at_end(lexer)) {
    if (lexer->lookahead == '"') {
      pass_literal(lexer);
    } else if (accept(lexer, '\\')) {
      accept(lexer, '\r');
      accept(lexer, '\n');
    } else if (accept(lexer, '/')) {
      pass_comment(lexer);
    } else {
      step(lexer);
    }
  }
}

typedef struct {
  int open_brackets;
  /** Closes a bracket that was opened before it. */
  bool closes_outer;
  /** Starts with what cannot start an item, such as `else` or an operator. */
  bool continues_item;
  /** Ends within an item. Macros on their own count as whole items. */
  bool leaves_item_open;
  /** Its last character outside comments and directives, or 0. */
  int32_t last;
} Branch;

static void take_word(TSLexer* lexer, Branch* branch) {
  const bool is_number = is_digit(lexer->lookahead);
  char word[MAX_WORD];
  read_word(lexer, word);
  if (is_number) accept(lexer, '\'');
  if (branch->last == 0) branch->continues_item = strcmp(word, "else") == 0 || strcmp(word, "catch") == 0;
  if (branch->open_brackets == 0 && (is_number || !is_spelled_as_macro(word) || kind_of(word) != NAME))
    branch->leaves_item_open = true;
  branch->last = 'a';
}

static void take_punctuation(int32_t c, Branch* branch) {
  if (branch->last == 0) branch->continues_item = is_one_of(c, ",|?.=<>");
  if (c == '(' || c == '{') branch->open_brackets++;
  if (c == ')' || c == '}') branch->closes_outer |= --branch->open_brackets < 0;
  if (branch->open_brackets == 0 && c != ')') branch->leaves_item_open = !is_one_of(c, ";}:");
  branch->last = c;
}

/** Reads up to the end of the branch, following only the first branch of the conditionals inside it. */
static Branch read_branch(TSLexer* lexer, bool may_be_guard) {
  Branch branch = {0};
  unsigned nesting = 0, ignored_from = 0;
  for (Gap gap; (gap = pass_gap(lexer)).next != 0; may_be_guard = false) {
    Branch ignored = {0};
    Branch* target = ignored_from ? &ignored : &branch;
    if (gap.next == '#' && gap.line_breaks > 0) {
      const Directive directive = read_directive(lexer);
      // An include guard spans the file; reading it twice would be slow.
      if (directive == DEFINES && may_be_guard) break;
      if (directive == OPENS && ++nesting > MAX_NESTING_AHEAD) break;
      if ((directive == ALTERNATES || directive == CLOSES) && nesting == 0) return branch;
      if (directive == ALTERNATES && !ignored_from) ignored_from = nesting;
      if (directive == CLOSES && nesting-- == ignored_from) ignored_from = 0;
      pass_directive_line(lexer);
    } else if (continues_word(gap.next)) {
      take_word(lexer, target);
    } else {
      if (gap.next == '"' || gap.next == '\'') {
        pass_literal(lexer);
      } else if (gap.next != '/') {
        step(lexer);
      }
      take_punctuation(gap.next, target);
    }
  }
  return (Branch){0};
}

/** Passes the remaining branches and the `#endif`. False if they are too long to leave out unremarked. */
static bool pass_alternatives(TSLexer* lexer) {
  for (unsigned lines = 0, nesting = 0; lines <= MAX_LINES_LEFT_OUT; lines++) {
    const int32_t next = pass_gap(lexer).next;
    if (next == 0) break;
    const Directive directive = next == '#' ? read_directive(lexer) : OTHER_DIRECTIVE;
    pass_directive_line(lexer);
    if (directive == OPENS) nesting++;
    if (directive == CLOSES && nesting-- == 0) return true;
  }
  return false;
}

static bool open_conditional(TSLexer* lexer, Conditionals* open, const bool* valid) {
  if (open->depth == MAX_FLATTENED) return false;
  // Inside a flattened conditional all are flattened: that is how each `#endif` finds its partner.
  const bool may_nest = open->depth == 0 && (valid[STANDALONE_MACRO] || valid[IN_ENUM]);
  if (may_nest && valid[IN_ENUM]) return false;

  const Branch branch = read_branch(lexer, may_nest && !valid[IN_FUNCTION]);
  const bool is_balanced = branch.open_brackets == 0 && !branch.closes_outer;
  const bool is_whole = is_balanced && !branch.leaves_item_open;
  if (may_nest && is_whole && !branch.continues_item) return false;

  const bool holds_items = is_whole && !branch.continues_item && (valid[STANDALONE_MACRO] || valid[STATEMENT_MACRO]);
  const bool holds_list_part = is_balanced && is_one_of(branch.last, ",|&+");
  const bool can_repeat = branch.last == 0 || holds_items || holds_list_part;
  open->depth++;
  open->first_only = open->first_only << 1 | !can_repeat;
  return true;
}

static void close_conditional(Conditionals* open) {
  open->depth--;
  open->first_only >>= 1;
}

/** At a `#` that starts a line: whether the directive is a `preproc_line`. */
static bool scan_directive(TSLexer* lexer, Conditionals* open, const bool* valid) {
  const Directive directive = read_directive(lexer);
  const bool is_plain = directive == DEFINES || directive == OTHER_DIRECTIVE;
  if (is_plain ? valid[STANDALONE_MACRO] : directive != OPENS && open->depth == 0) return false;
  pass_directive_line(lexer);
  lexer->mark_end(lexer);
  if (directive == OPENS) return open_conditional(lexer, open, valid);
  if (directive == CLOSES) close_conditional(open);
  if (directive == ALTERNATES && (open->first_only & 1) && pass_alternatives(lexer)) {
    lexer->mark_end(lexer);
    close_conditional(open);
  }
  return true;
}
