// The words that open a C or C++ declaration, and how much each of them looks like a macro.
#pragma once

#include <stdlib.h>

#include "cfamily_text.h"

typedef enum {
  NAME,
  /** Starts a type. */
  TYPE_KEYWORD,
  /** May stand anywhere among the specifiers of a declaration. */
  MODIFIER,
  /** Follows the parameters of a function. */
  SUFFIX_KEYWORD,
  OPERATOR_KEYWORD,
  /** Any other keyword: no declaration's name or type can follow it. */
  OTHER_KEYWORD,
} WordKind;

typedef struct {
  const char* text;
  WordKind kind;
  bool cpp_only;
} Keyword;

// clang-format off
/** Sorted by strcmp. */
static const Keyword KEYWORDS[] = {
    {"FALSE", OTHER_KEYWORD}, {"NULL", OTHER_KEYWORD}, {"TRUE", OTHER_KEYWORD}, {"_Alignas", MODIFIER},
    {"_Alignof", OTHER_KEYWORD}, {"_Atomic", MODIFIER}, {"_Bool", TYPE_KEYWORD}, {"_Generic", OTHER_KEYWORD},
    {"_Nonnull", MODIFIER}, {"_Noreturn", MODIFIER}, {"__alignof", OTHER_KEYWORD}, {"__alignof__", OTHER_KEYWORD},
    {"__asm", SUFFIX_KEYWORD}, {"__asm__", SUFFIX_KEYWORD}, {"__attribute", MODIFIER}, {"__attribute__", MODIFIER},
    {"__based", MODIFIER}, {"__cdecl", MODIFIER}, {"__clrcall", MODIFIER}, {"__declspec", MODIFIER},
    {"__except", OTHER_KEYWORD}, {"__extension__", MODIFIER}, {"__fastcall", MODIFIER}, {"__finally", OTHER_KEYWORD},
    {"__forceinline", MODIFIER}, {"__inline", MODIFIER}, {"__inline__", MODIFIER}, {"__leave", OTHER_KEYWORD},
    {"__restrict", MODIFIER}, {"__restrict__", MODIFIER}, {"__stdcall", MODIFIER}, {"__thiscall", MODIFIER},
    {"__thread", MODIFIER}, {"__try", OTHER_KEYWORD}, {"__unaligned", MODIFIER}, {"__vectorcall", MODIFIER},
    {"alignas", OTHER_KEYWORD}, {"and", OTHER_KEYWORD, true}, {"and_eq", OTHER_KEYWORD, true}, {"asm", SUFFIX_KEYWORD},
    {"auto", TYPE_KEYWORD, true}, {"bitand", OTHER_KEYWORD, true}, {"bitor", OTHER_KEYWORD, true},
    {"bool", TYPE_KEYWORD}, {"break", OTHER_KEYWORD}, {"case", OTHER_KEYWORD}, {"catch", OTHER_KEYWORD, true},
    {"char", TYPE_KEYWORD}, {"class", TYPE_KEYWORD, true}, {"co_await", OTHER_KEYWORD, true},
    {"co_return", OTHER_KEYWORD, true}, {"co_yield", OTHER_KEYWORD, true}, {"compl", OTHER_KEYWORD, true},
    {"concept", OTHER_KEYWORD, true}, {"const", MODIFIER}, {"consteval", MODIFIER, true}, {"constexpr", MODIFIER},
    {"constinit", MODIFIER, true}, {"continue", OTHER_KEYWORD}, {"decltype", TYPE_KEYWORD, true},
    {"default", OTHER_KEYWORD}, {"delete", OTHER_KEYWORD, true}, {"do", OTHER_KEYWORD}, {"double", TYPE_KEYWORD},
    {"else", OTHER_KEYWORD}, {"enum", TYPE_KEYWORD}, {"explicit", MODIFIER, true}, {"export", OTHER_KEYWORD, true},
    {"extern", MODIFIER}, {"final", SUFFIX_KEYWORD, true}, {"float", TYPE_KEYWORD}, {"for", OTHER_KEYWORD},
    {"friend", OTHER_KEYWORD, true}, {"goto", OTHER_KEYWORD}, {"if", OTHER_KEYWORD}, {"inline", MODIFIER},
    {"int", TYPE_KEYWORD}, {"long", TYPE_KEYWORD}, {"mutable", MODIFIER, true}, {"namespace", OTHER_KEYWORD, true},
    {"new", OTHER_KEYWORD, true}, {"noexcept", SUFFIX_KEYWORD, true}, {"noreturn", OTHER_KEYWORD},
    {"not", OTHER_KEYWORD, true}, {"not_eq", OTHER_KEYWORD, true}, {"operator", OPERATOR_KEYWORD, true},
    {"or", OTHER_KEYWORD, true}, {"or_eq", OTHER_KEYWORD, true}, {"override", SUFFIX_KEYWORD, true},
    {"private", OTHER_KEYWORD, true}, {"protected", OTHER_KEYWORD, true}, {"public", OTHER_KEYWORD, true},
    {"register", MODIFIER}, {"requires", SUFFIX_KEYWORD, true}, {"restrict", MODIFIER}, {"return", OTHER_KEYWORD},
    {"short", TYPE_KEYWORD}, {"signed", TYPE_KEYWORD}, {"sizeof", OTHER_KEYWORD}, {"static", MODIFIER},
    {"static_assert", OTHER_KEYWORD, true}, {"struct", TYPE_KEYWORD}, {"switch", OTHER_KEYWORD},
    {"template", OTHER_KEYWORD, true}, {"thread_local", MODIFIER}, {"throw", OTHER_KEYWORD, true},
    {"try", OTHER_KEYWORD, true}, {"typedef", OTHER_KEYWORD}, {"typename", TYPE_KEYWORD, true}, {"union", TYPE_KEYWORD},
    {"unsigned", TYPE_KEYWORD}, {"using", OTHER_KEYWORD, true}, {"virtual", MODIFIER, true}, {"void", TYPE_KEYWORD},
    {"volatile", MODIFIER}, {"while", OTHER_KEYWORD}, {"xor", OTHER_KEYWORD, true}, {"xor_eq", OTHER_KEYWORD, true},
};
// clang-format on

static int compare_keyword(const void* text, const void* keyword) {
  return strcmp(text, ((const Keyword*)keyword)->text);
}

static WordKind kind_of(const char* text) {
  const Keyword* keyword =
      bsearch(text, KEYWORDS, sizeof KEYWORDS / sizeof *KEYWORDS, sizeof *KEYWORDS, compare_keyword);
  return keyword && (IS_CPP || !keyword->cpp_only) ? keyword->kind : NAME;
}

static bool contains_any(const char* text, const char* const* parts) {
  for (; *parts; parts++) {
    if (strstr(text, *parts)) return true;
  }
  return false;
}

static bool ends_with_any(const char* text, const char* const* endings) {
  const size_t length = strlen(text);
  for (; *endings; endings++) {
    const size_t size = strlen(*endings);
    if (size <= length && strcmp(text + length - size, *endings) == 0) return true;
  }
  return false;
}

/** Where several words compete to be the type or the name, the one lowest on this scale wins. */
typedef enum {
  ORDINARY,
  /** DWORD, or a reserved name such as __u32: as often a type as a macro. */
  CAPITALS,
  /** KIT_THING */
  JOINED_CAPITALS,
  /** KIT_API, WINAPI, __user: named for what annotations do. */
  ANNOTATION,
} Likeness;

/** ALL_CAPS, a reserved name, or capitals after a library's prefix, as in Py_DEPRECATED and PyAPI_FUNC. */
static bool is_spelled_as_macro(const char* text) {
  if (text[0] == '_' && (text[1] == '_' || is_upper(text[1]))) return true;
  static const char* const LOWER_CASE_ENDINGS[] = {"_nonnull", "_nullable", "_nullability_unknown", NULL};
  if (is_lower(text[0])) return strstr(text, "_n") && ends_with_any(text, LOWER_CASE_ENDINGS);
  const char* tail = text;
  for (const char* c = text; *c; c++) {
    if (is_lower(*c)) tail = c + 1;
  }
  if (tail == text) return text[1] != 0;
  tail = strchr(tail, '_');
  return is_upper(text[0]) && tail && strlen(tail) > 3;
}

static Likeness likeness_of(const char* text) {
  static const char* const ENDINGS[] = {
      "API",      "EXPORT", "IMPORT", "EXTERN", "PUBLIC", "PRIVATE", "HIDDEN",  "DLL",   "DECL",   "CALL", "CALLBACK",
      "APIENTRY", "STATIC", "CONST",  "FAR",    "__user", "__iomem", "__force", "__rcu", "__init", "_BY",  NULL};
  static const char* const PARTS[] = {"INLINE",   "CONSTEXPR", "DEPRECATED", "ATTRIBUTE_", "UNUSED",   "NODISCARD",
                                      "NORETURN", "NOEXCEPT",  "VISIBILITY", "CALLTYPE",   "RESTRICT", NULL};
  if (!is_spelled_as_macro(text)) return ORDINARY;
  if (is_lower(text[0]) || ends_with_any(text, ENDINGS) || contains_any(text, PARTS)) return ANNOTATION;
  return text[0] != '_' && strchr(text, '_') ? JOINED_CAPITALS : CAPITALS;
}

typedef struct {
  char text[MAX_WORD];
  WordKind kind;
  Likeness likeness;
  bool is_qualified;
  Arguments arguments;
  /** What follows the word and its arguments. */
  Gap gap;
} Word;

/** Takes in the rest of `a::b<c>::d`. */
static void read_qualifiers(TSLexer* lexer, Word* word) {
  while (word->gap.next == '<' || word->gap.next == ':') {
    if (word->gap.next == '<') {
      if (!pass_template_arguments(lexer)) {
        word->gap.next = '?';
        return;
      }
    } else {
      step(lexer);
      if (!accept(lexer, ':')) return;
      pass_gap(lexer);
      accept(lexer, '~');
      char part[MAX_WORD];
      read_word(lexer, part);
      if (strcmp(part, "operator") == 0) word->kind = OPERATOR_KEYWORD;
    }
    word->is_qualified = true;
    word->likeness = ORDINARY;
    word->gap = pass_gap(lexer);
    if (word->kind == OPERATOR_KEYWORD) return;
  }
}

/** Completes a word whose text has been read. With `mark`, the token being scanned takes in the arguments. */
static void finish_word(TSLexer* lexer, Word* word, Gap gap, bool mark) {
  word->kind = kind_of(word->text);
  word->likeness = word->kind == NAME ? likeness_of(word->text) : ORDINARY;
  word->is_qualified = false;
  word->arguments = (Arguments){0};
  word->gap = gap;
  const bool takes_arguments = word->likeness != ORDINARY || (word->kind == MODIFIER && word->text[0] == '_');
  if (takes_arguments && gap.next == '(' && gap.line_breaks == 0) {
    word->arguments = pass_arguments(lexer);
    if (mark) lexer->mark_end(lexer);
    word->gap = word->arguments.closed ? pass_gap(lexer) : (Gap){0, '?'};
  } else if (IS_CPP && word->kind == NAME) {
    read_qualifiers(lexer, word);
  }
}

enum { MAX_RUN = 10 };

/** Consecutive names, without the modifiers between them. */
typedef struct {
  Word names[MAX_RUN];
  unsigned count;
  /** The kind of the keyword that ends the run, or NAME if `next` does. */
  WordKind stop;
  int32_t next;
  bool has_modifier;
} Run;

/** Reads the run that `names[0]` starts. */
static void read_run(TSLexer* lexer, Run* run) {
  run->count = 1;
  run->stop = NAME;
  run->has_modifier = false;
  run->next = run->names[0].gap.next;
  for (unsigned words = 1; words < MAX_RUN && starts_word(run->next); words++) {
    Word* word = &run->names[run->count];
    read_word(lexer, word->text);
    finish_word(lexer, word, pass_gap(lexer), false);
    run->next = word->gap.next;
    if (word->kind == NAME) {
      run->count++;
    } else if (word->kind == MODIFIER) {
      run->has_modifier = true;
      // extern "C"
      if (run->next == '"') run->stop = OTHER_KEYWORD;
    } else {
      run->stop = word->kind;
      return;
    }
  }
}
