// The grammars linked into the addon. The build writes the table from native/grammars/grammars.json.
#pragma once

#include <tree_sitter/api.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  const char* name;
  const TSLanguage* (*load)(void);
  // A file with errors is tried again without its `#if` lines.
  bool flattens_conditionals;
} CanopyGrammar;

// Ends with an entry whose name is null.
extern const CanopyGrammar canopy_grammars[];

// Differs between any two builds whose facts may differ.
extern const char* const canopy_source_digest;

#ifdef __cplusplus
}
#endif
