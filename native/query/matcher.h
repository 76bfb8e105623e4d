// Matches a Pattern at one node of a flat tree, by backtracking.
#pragma once

#include <algorithm>
#include <vector>

#include "query/pattern.h"

namespace canopy {

struct Capture {
  NodeId node;
  uint16_t name;
};

class Matcher {
 public:
  // Captures are appended to `captures`, so that a caller can keep those of many matches in one list.
  Matcher(const Nodes& nodes, std::string_view source, std::vector<Capture>& captures)
      : nodes_(nodes), source_(source), captures_(captures) {}

  // Leaves the captures of the first match appended.
  bool matchFirst(const Pattern& pattern, NodeId node) {
    return search(pattern, node, [] { return true; });
  }

  // Calls `onMatch` for each way to match, while that way's captures are appended.
  template <typename OnMatch>
  void matchAll(const Pattern& pattern, NodeId node, const OnMatch& onMatch) {
    search(pattern, node, [&] { return onMatch(), false; });
  }

 private:
  // What is left to match once a child has: its later siblings, and then the same for its parent.
  struct Rest {
    const Step* parentStep;
    size_t stepIndex;
    NodeId parent;
    NodeId from;
    const Rest* outer;
  };

  template <typename Done>
  bool search(const Pattern& pattern, NodeId node, const Done& done) {
    const size_t base = captures_.size();
    const auto textsOf = [&](int name, const auto& visit) {
      for (size_t at = base; at < captures_.size(); at++) {
        if (captures_[at].name == name) visit(textOf(nodes_[captures_[at].node], source_));
      }
    };
    return matchNode(pattern.root, node, nullptr, [&] {
      for (const Predicate& predicate : pattern.predicates) {
        if (!predicate.holds(textsOf)) return false;
      }
      return done();
    });
  }

  struct Stop {
    bool operator()() const { return true; }
  };

  static bool counts(const Node& node) { return node.named && !node.extra; }
  static bool hasField(const Node& node, TSFieldId field) { return node.field == field || node.outerField == field; }

  static bool mayMatch(const Step& step, const Node& node) {
    if (step.field && !hasField(node, step.field)) return false;
    if (step.test == Step::Test::symbol) return node.symbol == step.symbol;
    return step.test == Step::Test::oneOfChildren || (step.test == Step::Test::any ? !node.extra : counts(node));
  }

  template <typename Test>
  bool anyChild(NodeId parent, NodeId from, const Test& test) const {
    for (NodeId child = from; child < nodes_[parent].after; child = nodes_[child].after) {
      if (test(nodes_[child])) return true;
    }
    return false;
  }

  template <typename Done>
  bool matchNode(const Step& step, NodeId node, const Rest* rest, const Done& done) {
    if (!mayMatch(step, nodes_[node])) return false;
    for (const TSFieldId field : step.absentFields) {
      if (anyChild(node, node + 1, [&](const Node& child) { return hasField(child, field); })) return false;
    }
    const size_t mark = captures_.size();
    for (const uint16_t name : step.captures) captures_.push_back({node, name});
    if (step.test == Step::Test::oneOfChildren) {
      for (const Step& choice : step.children) {
        if (mayMatch(choice, nodes_[node]) && matchNode(choice, node, rest, done)) return true;
      }
    } else if (matchChildren({&step, 0, node, node + 1, rest}, done)) {
      return true;
    }
    captures_.resize(mark);
    return false;
  }

  template <typename Done>
  bool matchChildren(const Rest& at, const Done& done) {
    if (at.stepIndex == at.parentStep->children.size()) {
      if (at.parentStep->endsWithLastChild && anyChild(at.parent, at.from, counts)) return false;
      return at.outer ? matchChildren(*at.outer, done) : done();
    }
    const Step& step = at.parentStep->children[at.stepIndex];
    Rest next = {at.parentStep, at.stepIndex + 1, at.parent, at.from, at.outer};
    const size_t mark = captures_.size();
    for (NodeId child = at.from; child < nodes_[at.parent].after; child = nodes_[child].after) {
      if (mayMatch(step, nodes_[child])) {
        if (step.count == Step::Count::one) {
          next.from = nodes_[child].after;
          if (matchNode(step, child, &next, done)) return true;
        } else if (matchNode(step, child, nullptr, Stop())) {
          next.from = nodes_[child].after;
          if (step.count == Step::Count::optional) break;
          continue;
        }
      }
      if (step.followsDirectly && counts(nodes_[child])) break;
    }
    if (step.count == Step::Count::one || (step.count == Step::Count::some && next.from == at.from)) return false;
    if (matchChildren(next, done)) return true;
    captures_.resize(mark);
    return false;
  }

  const Nodes& nodes_;
  std::string_view source_;
  std::vector<Capture>& captures_;
};

}  // namespace canopy
