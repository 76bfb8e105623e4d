// Stretches of code in which a test has shown a variable's type, as after `if (x instanceof Y)`.
#include <algorithm>

#include "facts/extractor.h"

namespace canopy {
namespace {

// Keeps the cost of a lookup constant in a file that tests one name thousands of times.
constexpr ptrdiff_t kNarrowingsSearched = 16;

}  // namespace

void Extractor::collectNarrowings() {
  for (const Match& match : matchesOf(Action::narrow)) {
    const Node& region = nodes_[match.first(Role::subject)];
    narrow(match, region.start, region.end);
  }
  for (const Match& match : matchesOf(Action::condition)) {
    watchdog_.throwIfExpired();
    const NodeId condition = match.first(Role::subject);
    const auto within = [&](bool holds) {
      return [=, this](NodeId node) { narrowBy(condition, holds, nodes_[node].start, nodes_[node].end); };
    };
    const auto following = [&](bool holds) {
      return [=, this](NodeId node) { narrowBy(condition, holds, nodes_[node].end, nodes_[nodes_[node].parent].end); };
    };
    match.each(Role::then, within(true));
    match.each(Role::else_, within(false));
    match.each(Role::rest, following(true));
    match.each(Role::after, following(false));
  }
  for (auto& [text, list] : foundNarrowings_) std::ranges::stable_sort(list, {}, &Narrowing::from);
  narrowings_ = std::move(foundNarrowings_);
}

void Extractor::narrowBy(NodeId condition, bool holds, uint32_t from, uint32_t until) {
  const Descent descent(depth_);
  const OnDemandMatch guard = matchAt(condition, Action::guard);
  if (!guard || descent.tooDeep()) return;
  if (holds != (guard->rule->variety == "negated")) narrow(*guard, from, until);
  guard->each(holds ? Role::and_ : Role::or_, [&](NodeId part) { narrowBy(part, holds, from, until); });
  guard->each(Role::not_, [&](NodeId part) { narrowBy(part, !holds, from, until); });
  guard->each(Role::inner, [&](NodeId part) { narrowBy(part, holds, from, until); });
}

// The type is @type, or @value: a class as a value, or a call to a function that may be a type predicate.
void Extractor::narrow(const Match& match, uint32_t from, uint32_t until) {
  if (!match.has(Role::tested)) return;
  const ExpressionId type = operandOf(match, Role::value);
  if (type) foundNarrowings_[textAt(match.first(Role::tested))].push_back({from, until, type});
}

// Those of the node's text that start at or before it, innermost last. Some may have ended.
std::span<Extractor::Narrowing> Extractor::narrowingsNear(NodeId node) {
  const auto found = narrowings_.empty() ? narrowings_.end() : narrowings_.find(textAt(node));
  if (found == narrowings_.end()) return {};
  const auto last = std::ranges::upper_bound(found->second, nodes_[node].start, {}, &Narrowing::from);
  return {last - std::min(last - found->second.begin(), kNarrowingsSearched), last};
}

}  // namespace canopy
