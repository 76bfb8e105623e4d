// One match of a rule, read by role.
#pragma once

#include <optional>

#include "facts/rules.h"
#include "query/matcher.h"

namespace canopy {

// Refers to a stretch of a list that may grow meanwhile.
struct Match {
  const Rule* rule;
  const std::vector<Capture>* captures;
  uint32_t begin;
  uint32_t end;

  NodeId first(Role role) const {
    for (uint32_t at = begin; at < end; at++) {
      if (rule->meanings[(*captures)[at].name].role == role) return (*captures)[at].node;
    }
    return kNoNode;
  }

  bool has(Role role) const { return first(role) != kNoNode; }

  template <typename Visit>
  void each(Role role, const Visit& visit) const {
    for (uint32_t at = begin; at < end; at++) {
      if (rule->meanings[(*captures)[at].name].role == role) visit(NodeId{(*captures)[at].node});
    }
  }
};

// The first rule of an on-demand action that fits a node. Its captures last as long as this does.
class OnDemandMatch {
 public:
  OnDemandMatch(const Rules& rules, Action action, const Nodes& nodes, std::string_view source, NodeId node,
                std::vector<Capture>& stack)
      : stack_(stack), match_{nullptr, &stack, static_cast<uint32_t>(stack.size()), 0} {
    for (const Rule* rule : rules.onDemandAt(nodes[node], action)) {
      if (Matcher(nodes, source, stack).matchFirst(rule->pattern, node)) {
        match_.rule = rule;
        match_.end = static_cast<uint32_t>(stack.size());
        break;
      }
    }
  }
  ~OnDemandMatch() { stack_.resize(match_.begin); }
  OnDemandMatch(const OnDemandMatch&) = delete;

  explicit operator bool() const { return match_.rule; }
  const Match& operator*() const { return match_; }
  const Match* operator->() const { return &match_; }

 private:
  std::vector<Capture>& stack_;
  Match match_;
};

}  // namespace canopy
