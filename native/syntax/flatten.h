// A syntax tree as one array in source order, which is several times cheaper to match against than tree-sitter's own.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <tree_sitter/api.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint32_t start;
  uint32_t end;
  uint32_t parent;
  // The index past this node's descendants. Its first child, if any, directly follows it.
  uint32_t after;
  TSSymbol symbol;
  TSFieldId field;
  // The field of a hidden ancestor, which tree-sitter's queries also match.
  TSFieldId outerField;
  bool named : 1;
  bool extra : 1;
  bool error : 1;
} CanopyNode;

// `nodes` has room for ts_node_descendant_count of the root. Returns how many it wrote, or 0 if nested too deeply.
uint32_t canopy_flatten(const TSTree* tree, CanopyNode* nodes, uint32_t capacity, uint32_t maxDepth);

#ifdef __cplusplus
}
#endif
