#include "facts/docs.h"

#include <algorithm>

namespace canopy {
namespace {

// Tools that read `/** … */` give it to the next definition even across a blank line, unless it has a subject of its
// own.
bool isAboutWhatFollows(std::string_view comment) {
  constexpr std::string_view kOwnSubjects[] = {"@callback", "@defgroup", "@file", "@import", "@license", "@module",
                                               "@name",     "@typedef",  "@{",    "@}",      "Copyright"};
  return comment.starts_with("/**") && !comment.starts_with("/***") &&
         std::ranges::none_of(kOwnSubjects, [&](std::string_view tag) { return comment.find(tag) != comment.npos; });
}

}  // namespace

void Leaders::add(const Node& node, Kind kind) {
  if (node.start == node.end) return;
  const size_t next = std::min(source_.find_first_not_of(" \t\r\n\f", node.end), source_.size());
  // Some grammars count the line break as part of a comment.
  const std::string_view gap = source_.substr(node.end - 1, next - node.end + 1);
  const size_t previous = node.start == 0 ? std::string_view::npos : source_.find_last_not_of(" \t", node.start - 1);
  const bool startsLine = previous == std::string_view::npos || source_[previous] == '\n';
  const auto lineBreaks = std::count(gap.begin(), gap.end(), '\n');
  const bool reachesOn = lineBreaks == 2 && node.start > 0 && isAboutWhatFollows(textOf(node, source_));
  // A blank line detaches any other comment, and one that trails code belongs to that code.
  if (kind != Kind::decorator && lineBreaks > 1 && !reachesOn) return;
  if (kind == Kind::comment && !startsLine) return;
  leaders_.push_back({node.start, node.end, static_cast<uint32_t>(next), kind});
}

void Leaders::sort() {
  std::ranges::sort(leaders_, {},
                    [](const Leader& leader) { return std::pair(leader.next, leader.kind == Kind::comment); });
}

const Leaders::Leader* Leaders::directlyBefore(uint32_t start) const {
  const auto found = std::ranges::lower_bound(leaders_, start, {}, &Leader::next);
  return found != leaders_.end() && found->next == start ? &*found : nullptr;
}

// Line comments of one style make one doc; a block comment, which ends in its own closing mark, stands alone.
bool Leaders::continues(const Leader& earlier, const Leader& later) const {
  const auto isLine = [&](const Leader& leader) {
    return leader.kind == Kind::comment && !source_.substr(0, leader.end).ends_with("*/");
  };
  return isLine(earlier) && isLine(later) && source_[earlier.start] == source_[later.start];
}

Leaders::Lead Leaders::before(uint32_t start) const {
  Lead lead = {start};
  for (const Leader* leader = directlyBefore(start); leader; leader = directlyBefore(leader->start)) {
    if (leader->kind == Kind::decorator) {
      lead.start = leader->start;
      lead.decorated = true;
    } else if (lead.doc.empty()) {
      const uint32_t end = leader->end;
      for (const Leader* earlier; (earlier = directlyBefore(leader->start)) && continues(*earlier, *leader);)
        leader = earlier;
      lead.doc = source_.substr(leader->start, end - leader->start);
      lead.docIsTyped = leader->kind == Kind::typedComment;
    } else {
      break;
    }
  }
  return lead;
}

uint32_t Leaders::skip(uint32_t start) const {
  for (auto leader = std::ranges::upper_bound(leaders_, start, {}, &Leader::next); leader != leaders_.end(); ++leader) {
    if (leader->start != start) break;
    start = leader->next;
  }
  return start;
}

}  // namespace canopy
