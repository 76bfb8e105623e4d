// Reads the runtime's private tree, because a public cursor costs three times as much. A test compares the two.
#include "syntax/flatten.h"

#include "tree-sitter/src/language.h"
#include "tree-sitter/src/tree.h"

typedef struct {
  const Subtree* child;
  const Subtree* last;
  const TSSymbol* aliases;
  const TSFieldMapEntry* fields;
  const TSFieldMapEntry* fieldsEnd;
  uint32_t structuralIndex;
  uint32_t offset;
  // The nearest visible node at or above this subtree, and how many of those there are.
  uint32_t visible;
  uint32_t depth;
  TSFieldId inheritedField;
  bool isVisible;
} Level;

static Level enter(const TSLanguage* language, Subtree subtree, uint32_t offset) {
  Level level = {.child = ts_subtree_children(subtree), .offset = offset};
  level.last = level.child + subtree.ptr->child_count;
  level.aliases = ts_language_alias_sequence(language, subtree.ptr->production_id);
  ts_language_field_map(language, subtree.ptr->production_id, &level.fields, &level.fieldsEnd);
  return level;
}

static TSFieldId fieldOfNextChild(const Level* level) {
  for (const TSFieldMapEntry* entry = level->fields; entry < level->fieldsEnd; entry++) {
    if (!entry->inherited && entry->child_index == level->structuralIndex) return entry->field_id;
  }
  return 0;
}

static CanopyNode describe(const TSLanguage* language, Subtree subtree, TSSymbol alias, uint32_t offset) {
  const TSSymbol symbol = alias ? alias : ts_subtree_symbol(subtree);
  const bool isError = symbol == ts_builtin_sym_error;
  return (CanopyNode){
      .start = offset + ts_subtree_padding(subtree).bytes,
      .end = offset + ts_subtree_total_bytes(subtree),
      .symbol = isError ? symbol : language->public_symbol_map[symbol],
      .named = alias ? language->symbol_metadata[alias].named : ts_subtree_named(subtree),
      .extra = ts_subtree_extra(subtree),
      .error = isError || ts_subtree_missing(subtree),
  };
}

uint32_t canopy_flatten(const TSTree* tree, CanopyNode* nodes, uint32_t capacity, uint32_t maxDepth) {
  const TSLanguage* language = tree->language;
  uint32_t count = 1;
  nodes[0] = describe(language, tree->root, 0, 0);
  nodes[0].after = 1;
  if (ts_subtree_child_count(tree->root) == 0) return count;

  Array(Level) levels = array_new();
  array_push(&levels, enter(language, tree->root, 0));
  array_back(&levels)->isVisible = true;
  while (levels.size > 0) {
    Level* level = array_back(&levels);
    if (level->child == level->last) {
      if (level->isVisible) nodes[level->visible].after = count;
      levels.size--;
      continue;
    }
    const Subtree child = *level->child++;
    const uint32_t offset = level->offset;
    level->offset += ts_subtree_total_bytes(child);

    TSSymbol alias = 0;
    TSFieldId field = 0;
    if (!ts_subtree_extra(child)) {
      if (level->aliases) alias = level->aliases[level->structuralIndex];
      field = fieldOfNextChild(level);
      if (!field) field = level->inheritedField;
      level->structuralIndex++;
    }
    const bool isVisible = alias || ts_subtree_visible(child);
    if (isVisible) {
      if (count == capacity || level->depth == maxDepth) {
        count = 0;
        break;
      }
      CanopyNode* node = &nodes[count++];
      *node = describe(language, child, alias, offset);
      node->parent = level->visible;
      node->after = count;
      node->field = field;
      node->outerField = node->extra ? 0 : level->inheritedField;
    } else if (ts_subtree_missing(child)) {
      nodes[count - 1].error = true;
    }
    if (ts_subtree_child_count(child) > 0) {
      Level inner = enter(language, child, offset);
      inner.isVisible = isVisible;
      inner.visible = isVisible ? count - 1 : level->visible;
      inner.depth = level->depth + isVisible;
      inner.inheritedField = isVisible ? 0 : field;
      array_push(&levels, inner);
    }
  }
  array_delete(&levels);
  return count;
}
