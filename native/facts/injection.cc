#include "facts/injection.h"

#include <algorithm>
#include <unordered_map>

#include "facts/match.h"

namespace canopy {
namespace {

// Each level parses its text once more.
constexpr int kMaxNesting = 6;

class Injector {
 public:
  Injector(std::string_view source, const Rules& rules, Watchdog& watchdog)
      : source_(source), rules_(rules), watchdog_(watchdog) {}

  // Appends `nodes` under `parent`, without those that lie wholly in the code wrapped around an injection.
  void append(const Nodes& nodes, NodeId parent, int nesting) {
    std::vector<NodeId> moved(nodes.size());
    std::unordered_map<NodeId, const Rule*> targets;
    for (NodeId id = 0; id < nodes.size();) {
      const Node& node = nodes[id];
      if (nesting > 0 && node.start >= node.end) {
        id = node.after;
        continue;
      }
      moved[id] = static_cast<NodeId>(result_.size());
      result_.push_back(node);
      result_.back().parent = id == 0 ? parent : moved[node.parent];
      const OnDemandMatch match(rules_, Action::inject, nodes, source_, id, stack_);
      if (match) match->each(Role::subject, [&](NodeId target) { targets.try_emplace(target, match->rule); });
      const auto target = targets.empty() ? targets.end() : targets.find(id);
      if (target != targets.end() && nesting < kMaxNesting && node.end - node.start > 2) {
        append(parseInside(node, *target->second), moved[id], nesting + 1);
        id = node.after;
      } else {
        id++;
      }
    }
  }

  Nodes finish() {
    for (NodeId id = 0; id < result_.size(); id++) result_[id].after = id + 1;
    for (NodeId id = static_cast<NodeId>(result_.size()) - 1; id > 0; id--) {
      Node& parent = result_[result_[id].parent];
      parent.after = std::max(parent.after, result_[id].after);
    }
    return std::move(result_);
  }

 private:
  // The node's text without its first and last character if those are its brackets or quotes.
  Nodes parseInside(const Node& node, const Rule& rule) {
    const uint32_t margin = rule.form == "whole" ? 0 : 1;
    const uint32_t start = node.start + margin;
    const uint32_t length = node.end - margin - start;
    const auto prefixLength = static_cast<uint32_t>(rule.prefix.size());
    const auto toSource = [&](uint32_t offset) {
      return start + std::clamp(offset, prefixLength, prefixLength + length) - prefixLength;
    };
    Nodes inside = flatten(
        parse(rules_.grammar(), rule.prefix + std::string(source_.substr(start, length)) + rule.suffix, watchdog_));
    for (Node& child : inside) {
      child.start = toSource(child.start);
      child.end = toSource(child.end);
    }
    return inside;
  }

  std::string_view source_;
  const Rules& rules_;
  Watchdog& watchdog_;
  std::vector<Capture> stack_;
  Nodes result_;
};

}  // namespace

Nodes withInjections(Nodes nodes, std::string_view source, const Rules& rules, Watchdog& watchdog) {
  if (!rules.injects()) return nodes;
  Injector injector(source, rules, watchdog);
  injector.append(nodes, 0, 0);
  return injector.finish();
}

}  // namespace canopy
