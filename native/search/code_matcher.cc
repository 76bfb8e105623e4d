#include "search/code_matcher.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/ascii.h"

namespace canopy {
namespace {

// Only a repeated variable among gaps needs more than a few steps for each node and goal.
constexpr uint64_t kStepsPerFile = 50'000'000;
constexpr uint64_t kStepsPerNode = 100;

bool isComment(const Node& node) { return node.extra && !node.error; }

bool equalButForCarriageReturns(std::string_view one, std::string_view other) {
  const auto isKept = [](char byte) { return byte != '\r'; };
  return std::ranges::equal(one | std::views::filter(isKept), other | std::views::filter(isKept));
}

uint32_t endOf(const Nodes& nodes, NodeRun run) {
  NodeId last = run.after - 1;
  while (nodes[last].parent != nodes[run.first].parent) last = nodes[last].parent;
  return nodes[last].end;
}

// The words of some code, without white space and comments.
class Words {
 public:
  Words(const Nodes& nodes, std::string_view source, NodeRun run) : nodes_(nodes), source_(source), run_(run) {
    if (run.first == run.after) return;
    offset_ = nodes[run.first].start;
    end_ = endOf(nodes, run);
  }

  // Empty at the end.
  std::string_view next() {
    while (offset_ < end_) {
      // Grammars leave some text in no leaf, such as that around an escape in a string.
      const std::string_view between = takeUpTo(run_.first < run_.after ? nodes_[run_.first].start : end_);
      if (!absl::StripAsciiWhitespace(between).empty()) return between;
      if (run_.first == run_.after) break;
      const Node& node = nodes_[run_.first++];
      if (!isComment(node) && node.after > run_.first) continue;
      run_.first = node.after;
      const std::string_view word = takeUpTo(node.end);
      if (!isComment(node) && !word.empty()) return word;
    }
    return {};
  }

 private:
  std::string_view takeUpTo(uint32_t end) {
    const std::string_view taken = source_.substr(offset_, std::max(end, offset_) - offset_);
    offset_ += static_cast<uint32_t>(taken.size());
    return taken;
  }

  const Nodes& nodes_;
  std::string_view source_;
  NodeRun run_;
  uint32_t offset_ = 0;
  uint32_t end_ = 0;
};

}  // namespace

CodeMatcher::CodeMatcher(const std::vector<Goal>& goals, const Nodes& nodes, std::string_view source,
                         Watchdog& watchdog)
    : goals_(goals),
      nodes_(nodes),
      source_(source),
      watchdog_(watchdog),
      stepsLeft_(kStepsPerFile + kStepsPerNode * nodes.size()),
      bound_(goals.size()),
      failures_(goals.size(), Place{0, 0, kNoNode, 0}) {
  for (int goal = 0; goal < static_cast<int>(goals.size()); goal++) {
    repeatsVariables_ |= goals[goal].binder != Goal::kAnonymous && goals[goal].binder != goal;
  }
}

bool CodeMatcher::matchesAt(NodeId node) {
  if (!accepts(goals_[1], node)) return false;
  bound_[0].first = node;
  return matchRest({0, 1, nodes_[node].parent, node});
}

std::string_view CodeMatcher::textOfGoal(uint32_t goal) const {
  const NodeRun run = goals_[goal].kind == Goal::Kind::gap ? withoutSeparators(bound_[goal]) : bound_[goal];
  if (run.first == run.after) return {};
  return source_.substr(nodes_[run.first].start, endOf(nodes_, run) - nodes_[run.first].start);
}

// Goes on to the end of the whole pattern, so that a gap can be tried again when anything after it fails. Only gaps
// recurse: the depth of the tree costs no stack.
bool CodeMatcher::matchRest(Place place) {
  while (true) {
    spendStep();
    const Goal& goalParent = goals_[place.goalParent];
    const Node& parent = nodes_[place.parent];
    if (place.goal == goalParent.after) {
      if (place.goalParent == 0) break;
      // Children past the last goal are free: `if (a) b` also finds it with an `else`.
      place = {goalParent.parent, goalParent.after, parent.parent, parent.after};
      continue;
    }
    const Goal& goal = goals_[place.goal];
    if (goal.kind == Goal::Kind::gap) return matchGap(place);
    if (place.node == parent.after) return false;

    const Node& node = nodes_[place.node];
    if (!accepts(goal, place.node)) {
      if (isTakenByVariable(place)) {
        place.goal = goal.after;
        continue;
      }
      // A token that the pattern does not mention, such as `async`, is passed over, but not on the way to a variable.
      if (!isComment(node) && (node.named || goal.kind == Goal::Kind::namedNode)) return false;
      place.node = node.after;
    } else if (goal.kind == Goal::Kind::branch) {
      place = {place.goal, place.goal + 1, place.node, place.node + 1};
    } else {
      if (!bind(place.goal, {place.node, node.after})) return false;
      place.goal = goal.after;
      place.node = node.after;
    }
  }
  bound_[0].after = place.node;
  return true;
}

bool CodeMatcher::matchGap(Place place) {
  Place& failure = failures_[place.goal];
  if (!repeatsVariables_ && failure.parent == place.parent && failure.node <= place.node) return false;
  const NodeId end = nodes_[place.parent].after;
  const bool isLast = place.goal + 1 == goals_[place.goalParent].after;
  for (NodeId next = isLast ? end : place.node;; next = nodes_[next].after) {
    if (bind(place.goal, {place.node, next}) && matchRest({place.goalParent, place.goal + 1, place.parent, next})) {
      return true;
    }
    if (next == end) break;
  }
  failure = place;
  return false;
}

bool CodeMatcher::accepts(const Goal& goal, NodeId id) const {
  const Node& node = nodes_[id];
  switch (goal.kind) {
    case Goal::Kind::branch:
    case Goal::Kind::token:
      return node.symbol == goal.symbol;
    case Goal::Kind::leaf:
      return node.symbol == goal.symbol && equalButForCarriageReturns(textOf(node, source_), goal.text);
    case Goal::Kind::namedNode:
      return node.named && !isComment(node);
    default:
      return !isComment(node);
  }
}

// In `for ($A; …)`, the first semicolon is the end of $A if that is a declaration.
bool CodeMatcher::isTakenByVariable(Place place) const {
  const Goal& previous = goals_[place.goal - 1];
  if (previous.kind != Goal::Kind::namedNode || previous.parent != place.goalParent) return false;
  const Goal& goal = goals_[place.goal];
  const Node& lastTaken = nodes_[place.node - 1];
  return goal.kind == Goal::Kind::token && goal.text == ";" && lastTaken.symbol == goal.symbol;
}

bool CodeMatcher::bind(uint32_t goal, NodeRun run) {
  const int binder = goals_[goal].binder;
  bound_[goal] = run;
  if (binder == Goal::kAnonymous || binder == static_cast<int>(goal)) return true;
  if (goals_[goal].kind != Goal::Kind::gap) return isSameCode(bound_[binder], run);
  return isSameCode(withoutSeparators(bound_[binder]), withoutSeparators(run));
}

// A gap takes the commas at its ends, which are no part of what it stands for.
NodeRun CodeMatcher::withoutSeparators(NodeRun run) const {
  if (run.first == run.after) return run;
  const NodeId parent = nodes_[run.first].parent;
  const auto isSeparator = [&](NodeId id) { return nodes_[id].parent == parent && textOf(nodes_[id], source_) == ","; };
  if (isSeparator(run.after - 1)) run.after--;
  if (run.first < run.after && isSeparator(run.first)) run.first = nodes_[run.first].after;
  return run;
}

bool CodeMatcher::isSameCode(NodeRun one, NodeRun other) {
  // Starting on the words costs as much as the code is deep.
  watchdog_.throwIfExpired();
  Words words(nodes_, source_, one);
  Words otherWords(nodes_, source_, other);
  while (true) {
    spendStep();
    const std::string_view word = words.next();
    if (word != otherWords.next()) return false;
    if (word.empty()) return true;
  }
}

void CodeMatcher::spendStep() {
  if (--stepsLeft_ == 0) throw Refusal{FileStatus::tooSlow};
  if (stepsLeft_ % 256 == 0) watchdog_.throwIfExpired();
}

}  // namespace canopy
