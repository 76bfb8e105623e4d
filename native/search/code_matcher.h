// Matches a pattern that was written as code against a syntax tree. src/search/patterns/ makes the goals.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntax/parse.h"

namespace canopy {

// A node of a pattern. Goals are in source order, as nodes are; the first stands for a run of siblings.
struct Goal {
  // The order is that of GoalKind in src/native/search.ts.
  enum class Kind { branch, token, leaf, namedNode, anyNode, gap };
  static constexpr int kAnonymous = -1;

  Kind kind;
  TSSymbol symbol;
  uint32_t parent;
  uint32_t after;
  // Of a leaf or token, or the name of a variable.
  std::string text;
  // The first goal with the same variable, which may be this one.
  int binder;
};

// Sibling nodes from `first` up to but not including `after`.
struct NodeRun {
  NodeId first = 0;
  NodeId after = 0;
};

class CodeMatcher {
 public:
  CodeMatcher(const std::vector<Goal>& goals, const Nodes& nodes, std::string_view source, Watchdog& watchdog);

  // Whether a match starts with this node, which is not the root. Throws a Refusal if matching takes too long.
  bool matchesAt(NodeId node);

  // After a match: the text of a binder's variable, or for goal 0 that of the whole match.
  std::string_view textOfGoal(uint32_t goal) const;

 private:
  // The next goal to meet and the next node to meet it with, each among the children of its parent.
  struct Place {
    uint32_t goalParent;
    uint32_t goal;
    NodeId parent;
    NodeId node;
  };

  bool matchRest(Place place);
  bool matchGap(Place place);
  bool accepts(const Goal& goal, NodeId node) const;
  bool isTakenByVariable(Place place) const;
  bool bind(uint32_t goal, NodeRun run);
  NodeRun withoutSeparators(NodeRun run) const;
  bool isSameCode(NodeRun one, NodeRun other);
  void spendStep();

  const std::vector<Goal>& goals_;
  const Nodes& nodes_;
  const std::string_view source_;
  Watchdog& watchdog_;
  uint64_t stepsLeft_;
  bool repeatsVariables_ = false;
  // By goal.
  std::vector<NodeRun> bound_;
  // By gap: where it last failed. Unless variables repeat, it would fail from any later sibling too.
  std::vector<Place> failures_;
};

}  // namespace canopy
