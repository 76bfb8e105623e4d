// The external tokens of C and C++, in the order of `cFamilyExternals` in cfamily.js, which explains them.
// The including scanner defines IS_CPP, and passes `valid` without upstream's own tokens.
#pragma once

#include "tree_sitter/parser.h"

typedef enum {
  MACRO_ANNOTATION,
  PREPROC_LINE,
  MACRO_ARGUMENT,
  LEADING_MACRO,
  STANDALONE_MACRO,
  TYPE_MACRO,
  STATEMENT_MACRO,
  LOOP_MACRO,
  OPAQUE_ARGUMENTS,
  BEFORE_NAME,
  BEFORE_POINTER,
  BEFORE_TAG,
  AFTER_DECLARATOR,
  BEFORE_ATTRIBUTE,
  IN_FUNCTION,
  IN_MEMBERS,
  IN_ENUM,
  IN_DIRECTIVE,
  IN_ERROR_RECOVERY,
  // C++ only.
  MODULE_KEYWORD,
  IMPORT_KEYWORD,
  SIGNALS_KEYWORD,
  NO_TOKEN,
} Token;
