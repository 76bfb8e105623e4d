// Tells macros from types and names in C and C++, by their spelling and by the words that follow them.
#pragma once

#include "cfamily_words.h"

static inline bool is_word(const Word* word, const char* text) { return strcmp(word->text, text) == 0; }

/** A function's body, or a place for a statement but not for a declaration, as after `if (a)`. */
static inline bool is_in_function(const bool* valid) {
  return valid[IN_FUNCTION] || (valid[STATEMENT_MACRO] && !valid[STANDALONE_MACRO]);
}

static inline bool is_among_members(const bool* valid) { return valid[STANDALONE_MACRO] && valid[IN_MEMBERS]; }

static bool is_never_a_type(const Word* word) {
  static const char* const PARTS[] = {"API", "EXPORT", "INLINE", "CONSTEXPR", "DEPRECATED", "NODISCARD", NULL};
  return word->likeness == ANNOTATION && contains_any(word->text, PARTS);
}

/** How many of the run's names come before the one that is being declared. */
static unsigned count_specifiers(const Run* run) {
  const bool name_is_later = run->stop == OPERATOR_KEYWORD || is_one_of(run->next, "*&~");
  if (name_is_later || run->stop == TYPE_KEYWORD) return run->count;
  // Annotations may follow the name, as in `DWORD count GUARDED_BY(lock)`.
  unsigned name = run->count - 1;
  for (unsigned i = name; i > 0; i--) {
    if (run->names[i].likeness < run->names[name].likeness) name = i;
  }
  return name == 1 && run->count > 2 && run->names[0].likeness == ANNOTATION ? 2 : name;
}

/** Whether a word after the first has a better claim to be the type. */
static bool has_later_type(const Run* run) {
  if (run->stop == TYPE_KEYWORD) return true;
  const Word* first = &run->names[0];
  for (unsigned i = 1, specifiers = count_specifiers(run); i < specifiers; i++) {
    if (run->names[i].likeness <= first->likeness) return true;
  }
  return false;
}

/** `KIT_API Gear(int);`, `INLINE Gear::~Gear() {}` and `KIT_API operator bool();` declare things with no type. */
static bool precedes_special_member(const Run* run, const bool* valid) {
  if (!IS_CPP) return false;
  if (run->count == 1 && run->next == '~' && !is_in_function(valid)) return true;
  if (!is_never_a_type(&run->names[0])) return false;
  if (run->stop == OPERATOR_KEYWORD) return starts_word(run->next);
  const Word* last = &run->names[run->count - 1];
  return run->count > 1 && run->next == '(' && (last->is_qualified || !valid[STATEMENT_MACRO]);
}

/** Whether a macro that starts an item is all of that item. */
static bool stands_alone(const Run* run, const bool* valid) {
  static const char* const BRACKETS[] = {"BEGIN", "_END", "END_", "PUSH", "_POP", "Q_OBJECT", "Q_GADGET", NULL};
  const Word* macro = &run->names[0];
  const Gap gap = macro->gap;
  if (gap.next == '}' || gap.next == 0) return true;
  if (gap.next == '#') return macro->likeness > CAPITALS || macro->arguments.present || macro->text[0] == '_';
  if (gap.next == ';') {
    // Among members, this would otherwise be a constructor, which takes no values.
    const bool is_no_constructor = IS_CPP ? macro->arguments.has_values && macro->likeness > CAPITALS
                                          : macro->arguments.has_values || macro->arguments.has_comma;
    return is_among_members(valid) && is_no_constructor;
  }
  if (!starts_word(gap.next)) return gap.line_breaks > 1 && is_one_of(gap.next, "[~:");
  if (run->count == 1 && run->stop == OTHER_KEYWORD) return true;
  if (gap.line_breaks == 0 || (run->count == 1 && run->stop == SUFFIX_KEYWORD)) return false;
  if (is_in_function(valid) || contains_any(macro->text, BRACKETS)) return true;
  if (run->count == 1 && run->stop == NAME && run->next == '{') return false;  // CTOR(a) const {
  if (macro->likeness == ANNOTATION && gap.line_breaks == 1) return false;
  if (gap.line_breaks > 1 || has_later_type(run)) return true;
  // One of a list of such lines.
  return run->count > 1 && run->names[1].likeness > CAPITALS &&
         (macro->arguments.present || run->names[1].gap.line_breaks > 0);
}

static bool is_named_as_loop(const char* text) {
  static const char* const PARTS[] = {"foreach", "for_each", "FOREACH", "FOR_EACH", "ForEach",
                                      "forEach", "for_all",  "forall",  NULL};
  return contains_any(text, PARTS);
}

/** `list_for_each(item, list) { }`, whose name has just been read. */
static Token classify_loop(TSLexer* lexer) {
  if (!pass_arguments(lexer).closed) return NO_TOKEN;
  const int32_t next = pass_gap(lexer).next;
  return next == '{' || starts_word(next) ? LOOP_MACRO : NO_TOKEN;
}

/** The first word of a declaration, parameter or statement. */
static Token classify_first_word(TSLexer* lexer, Run* run, const bool* valid) {
  const Word* first = &run->names[0];
  const bool has_arguments = first->arguments.present;
  if (first->is_qualified) return NO_TOKEN;
  if (has_arguments && first->gap.next == '{') return is_in_function(valid) ? LOOP_MACRO : NO_TOKEN;

  read_run(lexer, run);
  if (first->likeness == ORDINARY) {
    // Only where nothing else could be meant, as in `local void f()`: a missing semicolon must stay an error.
    const bool may_be_constraint = IS_CPP && is_word(&run->names[run->count], "auto");
    return first->gap.line_breaks == 0 && has_later_type(run) && !may_be_constraint ? LEADING_MACRO : NO_TOKEN;
  }
  if ((valid[STANDALONE_MACRO] || valid[STATEMENT_MACRO]) && stands_alone(run, valid)) {
    return has_arguments && is_in_function(valid) ? STATEMENT_MACRO : STANDALONE_MACRO;
  }
  if (has_later_type(run) || precedes_special_member(run, valid)) return LEADING_MACRO;

  // Upstream's C knows `MACRO(type) name` already.
  const bool precedes_name = run->count > 1 || (run->next == '*' && !is_in_function(valid));
  const bool is_constructor = run->count > 1 && run->names[1].likeness != ORDINARY && is_one_of(run->next, ":{");
  return has_arguments && precedes_name && !is_constructor && (IS_CPP || first->arguments.has_comma) ? TYPE_MACRO
                                                                                                     : NO_TOKEN;
}

/** `int CALL f()`, `char __user *text` */
static bool annotates_name(const Run* run) {
  const Word* first = &run->names[0];
  if (first->likeness == ORDINARY) {
    return run->count == 2 && run->names[1].likeness == ORDINARY && first->gap.line_breaks == 0 && run->next == '(';
  }
  if (run->count == 1) {
    if (run->stop == OPERATOR_KEYWORD) return !first->arguments.present;
    return first->likeness == ANNOTATION && run->stop == NAME && is_one_of(run->next, "*&");
  }
  const Likeness name_limit = first->arguments.present ? ORDINARY : first->likeness;
  for (unsigned i = 1; i < run->count; i++) {
    if (run->names[i].likeness <= name_limit) return true;
  }
  return false;
}

/** `void f() LOCKS_EXCLUDED(lock);`, `int count GUARDED_BY(lock) = 0;` */
static bool annotates_declarator(const Run* run) {
  for (unsigned i = 0; i < run->count; i++) {
    if (run->names[i].likeness == ORDINARY) return false;
  }
  return run->stop == SUFFIX_KEYWORD || (run->stop == NAME && is_one_of(run->next, ";{=,):#-["));
}

/** `class KIT_API Gear : Part {`, as against the variable `struct POINT origin;` */
static bool annotates_tag(TSLexer* lexer, const Run* run) {
  if (run->count == 1 && run->stop == NAME && accept(lexer, '[')) return lexer->lookahead == '[';
  if (run->count == 1 || run->names[run->count - 1].arguments.present) return false;
  const Word* first = &run->names[0];
  // In `class GEAR KIT_FINAL {` the name comes first.
  if (run->names[run->count - 1].likeness > first->likeness && !first->arguments.present) return false;
  if (run->stop == SUFFIX_KEYWORD || is_one_of(run->next, "{:")) return true;
  return first->arguments.present || (IS_CPP && run->next == ';' && is_never_a_type(first));
}

/** `(CALLBACK *handler)(`, as against a parameter or a product. */
static bool annotates_function_pointer(TSLexer* lexer, const Word* word) {
  if (word->gap.next != '*') return false;
  step(lexer);
  pass_gap(lexer);
  char name[MAX_WORD];
  read_word(lexer, name);
  return pass_gap(lexer).next == ')' && accept(lexer, ')') && pass_gap(lexer).next == '(';
}

/** `struct job`, `Job *`, `==` or `.field`: an argument that only a macro can take. The token ends with it. */
static bool scan_macro_argument(TSLexer* lexer, const char* first_word, Gap gap) {
  const WordKind kind = first_word ? kind_of(first_word) : NAME;
  if (kind != NAME && kind != TYPE_KEYWORD && kind != MODIFIER) return false;
  bool is_expression = first_word && kind == NAME;
  for (unsigned steps = 0; steps < MAX_WORD && gap.next != ',' && gap.next != ')'; steps++) {
    if (starts_word(gap.next)) {
      if (!first_word && steps == 0) return false;
      if (kind == NAME && first_word) return false;
      char word[MAX_WORD];
      read_word(lexer, word);
    } else if (is_one_of(gap.next, first_word ? (kind == NAME ? "*&" : "*&:<>[]") : "+-*%<>=!&|^")) {
      if (!first_word && steps == 2) return false;
      step(lexer);
      is_expression = false;
    } else {
      return false;
    }
    lexer->mark_end(lexer);
    gap = pass_gap(lexer);
    if (!first_word && starts_word(gap.next)) return false;
  }
  return !is_expression && (gap.next == ',' || gap.next == ')');
}

static Token classify_cpp_keyword(const Word* word, Gap gap, const bool* valid) {
  if (is_in_function(valid)) {
    return starts_word(gap.next) && (is_word(word, "emit") || is_word(word, "Q_EMIT")) ? STANDALONE_MACRO : NO_TOKEN;
  }
  if (gap.next == ':' && valid[SIGNALS_KEYWORD] && (is_word(word, "signals") || is_word(word, "Q_SIGNALS")))
    return SIGNALS_KEYWORD;
  if (!valid[MODULE_KEYWORD] || !(starts_word(gap.next) || is_one_of(gap.next, ";:<\""))) return NO_TOKEN;
  return is_word(word, "module") ? MODULE_KEYWORD : is_word(word, "import") ? IMPORT_KEYWORD : NO_TOKEN;
}

/** `FOR_EACH_EVENT(AS_ENUMERATOR),` among enumerators. The token takes the comma in. */
static Token scan_enumerator_macro(TSLexer* lexer) {
  char name[MAX_WORD];
  read_word(lexer, name);
  if (pass_gap(lexer).next != '(' || !pass_arguments(lexer).closed) return NO_TOKEN;
  accept(lexer, ',');
  lexer->mark_end(lexer);
  return MACRO_ANNOTATION;
}

/** Decides what the word at the lexer is. Most words are dismissed by the character that follows them. */
static Token scan_word(TSLexer* lexer, const bool* valid) {
  if (valid[IN_ENUM]) return scan_enumerator_macro(lexer);
  const bool is_inside =
      valid[BEFORE_NAME] || valid[BEFORE_TAG] || (valid[AFTER_DECLARATOR] && !valid[STANDALONE_MACRO]);
  const bool is_first = !is_inside && (valid[LEADING_MACRO] || valid[STATEMENT_MACRO]);
  if (!is_inside && !is_first && !valid[BEFORE_POINTER] && !valid[MACRO_ARGUMENT] && !(IS_CPP && valid[MODULE_KEYWORD]))
    return NO_TOKEN;

  Run run;
  Word* first = &run.names[0];
  read_word(lexer, first->text);
  lexer->mark_end(lexer);
  const Gap gap = pass_gap(lexer);

  if (valid[MACRO_ARGUMENT] && !is_first) {
    // Upstream's C reads a lone `int` as a name.
    const bool is_lone = gap.next == ',' || gap.next == ')';
    if (is_lone ? !IS_CPP : !starts_word(gap.next) && !is_one_of(gap.next, "*&")) return NO_TOKEN;
    return scan_macro_argument(lexer, first->text, gap) ? MACRO_ARGUMENT : NO_TOKEN;
  }
  if (IS_CPP && !is_inside) {
    if (gap.next == ':' && lexer->lookahead == ':') {
      step(lexer);
      if (lexer->lookahead == ':' && gap.line_breaks < 2) return NO_TOKEN;
      const Token keyword = classify_cpp_keyword(first, gap, valid);
      return keyword;
    }
    const Token keyword = classify_cpp_keyword(first, gap, valid);
    if (keyword != NO_TOKEN) return keyword;
  }
  if (gap.next == '(' && valid[LOOP_MACRO] && is_first && is_named_as_loop(first->text)) {
    const Token loop = classify_loop(lexer);
    return IS_CPP && !is_in_function(valid) && !is_lower(first->text[0]) ? NO_TOKEN : loop;
  }
  if (!starts_word(gap.next) && !is_spelled_as_macro(first->text)) return NO_TOKEN;

  finish_word(lexer, first, gap, is_inside);
  // Upstream has no place for the attribute in `int unused __attribute__((unused)) = 0;`.
  if (is_inside && !valid[BEFORE_ATTRIBUTE] && is_word(first, "__attribute__"))
    return first->arguments.closed ? MACRO_ANNOTATION : NO_TOKEN;
  if (first->kind != NAME || first->is_qualified) return NO_TOKEN;
  if (valid[BEFORE_POINTER] && first->likeness != ORDINARY && first->gap.next == '*') {
    return annotates_function_pointer(lexer, first) ? MACRO_ANNOTATION : NO_TOKEN;
  }
  if (is_first) return classify_first_word(lexer, &run, valid);
  if (!is_inside) return NO_TOKEN;

  read_run(lexer, &run);
  const bool annotates = valid[BEFORE_TAG]    ? first->likeness != ORDINARY && annotates_tag(lexer, &run)
                         : valid[BEFORE_NAME] ? annotates_name(&run)
                                              : annotates_declarator(&run);
  return annotates ? MACRO_ANNOTATION : NO_TOKEN;
}

/** What starts with punctuation: a macro's unparsed arguments, or an argument that is no expression. */
static Token scan_punctuation(TSLexer* lexer, const bool* valid, bool starts_line) {
  if (lexer->lookahead == '(') {
    if (!valid[OPAQUE_ARGUMENTS] || starts_line || !pass_arguments(lexer).closed) return NO_TOKEN;
    lexer->mark_end(lexer);
    return OPAQUE_ARGUMENTS;
  }
  if (!valid[MACRO_ARGUMENT] || valid[LEADING_MACRO]) return NO_TOKEN;
  lexer->mark_end(lexer);
  if (lexer->lookahead == ',') return MACRO_ARGUMENT;
  if (accept(lexer, '.')) {
    if (!starts_word(lexer->lookahead)) return NO_TOKEN;
    while (continues_word(lexer->lookahead) || lexer->lookahead == '.') step(lexer);
    lexer->mark_end(lexer);
    return is_one_of(pass_gap(lexer).next, ",)") ? MACRO_ARGUMENT : NO_TOKEN;
  }
  if (!is_one_of(lexer->lookahead, "+-*%<>=!&|^")) return NO_TOKEN;
  return scan_macro_argument(lexer, NULL, (Gap){0, lexer->lookahead}) ? MACRO_ARGUMENT : NO_TOKEN;
}
