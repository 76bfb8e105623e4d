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
  if (has_arguments && first->gap.next == '{') {
    if (is_in_function(valid)) return LOOP_MACRO;
    // Upstream reads this as a function where it can: `TEST(a, b) {` in C++, `HANDLER(a) {` in C.
    const bool is_no_function = first->arguments.has_values || (!IS_CPP && first->arguments.has_comma);
    return is_no_function && !is_among_members(valid) ? STANDALONE_MACRO : NO_TOKEN;
  }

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
  const bool is_constructor =
      run->count > 1 && run->names[1].likeness != ORDINARY &&
      (is_one_of(run->next, ":{") || (is_among_members(valid) && run->names[1].arguments.present));
  return has_arguments && precedes_name && !is_constructor && (IS_CPP || first->arguments.has_comma) ? TYPE_MACRO
                                                                                                     : NO_TOKEN;
}

/** `int CALL f()`, `char __user *text` */
static bool annotates_name(const Run* run) {
  const Word* first = &run->names[0];
  // However it is spelled, the word before the parameters is the name.
  if (run->count > 1 && !first->arguments.present && run->names[1].arguments.has_parameters) return true;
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
static bool annotates_function_pointer(TSLexer* lexer) {
  step(lexer);
  pass_gap(lexer);
  char name[MAX_WORD];
  read_word(lexer, name);
  return pass_gap(lexer).next == ')' && accept(lexer, ')') && pass_gap(lexer).next == '(';
}

/** Words that are keywords only in some places: those of modules, and Qt's. */
static Token classify_cpp_keyword(TSLexer* lexer, const Word* word, Gap gap, const bool* valid) {
  if (is_in_function(valid)) {
    return starts_word(gap.next) && (is_word(word, "emit") || is_word(word, "Q_EMIT")) ? STANDALONE_MACRO : NO_TOKEN;
  }
  if (is_among_members(valid)) {
    const bool is_signals = gap.next == ':' && (is_word(word, "signals") || is_word(word, "Q_SIGNALS"));
    return is_signals && accept(lexer, ':') && lexer->lookahead != ':' ? SIGNALS_KEYWORD : NO_TOKEN;
  }
  if (!valid[MODULE_KEYWORD]) return NO_TOKEN;
  const Token keyword = is_word(word, "module") ? MODULE_KEYWORD : is_word(word, "import") ? IMPORT_KEYWORD : NO_TOKEN;
  if (keyword == NO_TOKEN) return NO_TOKEN;
  const bool precedes_partition = accept(lexer, ':') && lexer->lookahead != ':';
  return precedes_partition || starts_word(gap.next) || is_one_of(gap.next, ";<\"") ? keyword : NO_TOKEN;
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

/** Reads a word, which ends the token unless a later mark takes in more. */
static Gap start_word(TSLexer* lexer, Word* word) {
  read_word(lexer, word->text);
  lexer->mark_end(lexer);
  return pass_gap(lexer);
}

/** Most words are dismissed by this test alone. */
static inline bool may_be_macro(const Word* word, Gap gap) {
  return starts_word(gap.next) || is_spelled_as_macro(word->text);
}

/** Where a declaration, parameter or statement may start, or inside a declarator's parentheses. */
static Token scan_first_word(TSLexer* lexer, const bool* valid) {
  Run run;
  Word* first = &run.names[0];
  const Gap gap = start_word(lexer, first);
  const Token keyword = IS_CPP ? classify_cpp_keyword(lexer, first, gap, valid) : NO_TOKEN;
  if (keyword != NO_TOKEN) return keyword;
  if (gap.next == '(' && valid[LOOP_MACRO] && is_named_as_loop(first->text)) {
    return is_in_function(valid) || is_lower(first->text[0]) ? classify_loop(lexer) : NO_TOKEN;
  }
  if (!may_be_macro(first, gap)) return NO_TOKEN;

  finish_word(lexer, first, gap, false);
  if (first->kind != NAME || first->is_qualified) return NO_TOKEN;
  if (valid[BEFORE_POINTER] && first->likeness != ORDINARY && first->gap.next == '*') {
    return annotates_function_pointer(lexer) ? MACRO_ANNOTATION : NO_TOKEN;
  }
  return classify_first_word(lexer, &run, valid);
}

/** After the start of a declaration: whether the word and its arguments are an annotation. */
static bool scan_inner_annotation(TSLexer* lexer, const bool* valid) {
  Run run;
  Word* first = &run.names[0];
  const Gap gap = start_word(lexer, first);
  if (!may_be_macro(first, gap)) return false;

  finish_word(lexer, first, gap, true);
  // Upstream has no place for the attribute in `int unused __attribute__((unused)) = 0;`.
  if (!valid[BEFORE_ATTRIBUTE] && is_word(first, "__attribute__")) return first->arguments.closed;
  if (first->kind != NAME || first->is_qualified) return false;
  read_run(lexer, &run);
  if (valid[BEFORE_TAG]) return first->likeness != ORDINARY && annotates_tag(lexer, &run);
  return valid[BEFORE_NAME] ? annotates_name(&run) : annotates_declarator(&run);
}
