#pragma once

#include <tree_sitter/api.h>

#include <string_view>
#include <vector>

#include "syntax/flatten.h"
#include "syntax/refusal.h"

namespace canopy {

using Node = CanopyNode;
using NodeId = uint32_t;
using Nodes = std::vector<Node>;
constexpr NodeId kNoNode = UINT32_MAX;

// It lives as long as the ArenaScope in which it was parsed.
using Tree = const TSTree*;

// Null for a name that is not in the grammar table.
const TSLanguage* findGrammar(std::string_view name);

// Both throw a Refusal.
Tree parse(const TSLanguage* grammar, std::string_view text, Watchdog& watchdog);
Nodes flatten(Tree tree);

inline std::string_view textOf(const Node& node, std::string_view source) {
  return source.substr(node.start, node.end - node.start);
}

}  // namespace canopy
