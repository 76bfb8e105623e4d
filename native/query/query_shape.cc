#include "query/query_shape.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "query/predicate.h"

namespace canopy {
namespace {

constexpr size_t kMaxBytes = 20000;
constexpr size_t kMaxDepth = 100;

// An open bracket. A node's type counts as one of its parts, so that a node is never empty.
struct Level {
  bool isChoice = false;
  bool hasField = false;
  bool isPredicate = false;
  std::vector<bool> partMayBeEmpty = {};

  bool mayBeEmpty() const {
    const auto count = static_cast<size_t>(std::count(partMayBeEmpty.begin(), partMayBeEmpty.end(), true));
    return isChoice ? count > 0 : count == partMayBeEmpty.size();
  }
};

bool isInWord(char byte) {
  return absl::ascii_isalnum(byte) || byte == '_' || byte == '-' || byte == '.' || (byte & 0x80) != 0;
}

}  // namespace

void checkShape(std::string_view query) {
  size_t at = 0;
  const auto fail = [&](const char* detail) { throw QueryError{"limit", static_cast<uint32_t>(at), detail}; };
  if (query.size() > kMaxBytes) fail("it is longer than 20,000 bytes");
  std::vector<Level> open(1);
  bool isAfterField = false;
  for (; at < query.size(); at++) {
    const char byte = query[at];
    std::vector<bool>& parts = open.back().partMayBeEmpty;
    if (byte == ';') {
      at = std::min(query.find('\n', at), query.size());
    } else if (byte == '"') {
      for (at++; at < query.size() && query[at] != '"'; at++) at += query[at] == '\\';
      parts.push_back(false);
      isAfterField = false;
    } else if (byte == '(' || byte == '[') {
      if (open.size() > kMaxDepth) fail("it is nested more than 100 levels deep");
      open.push_back({byte == '[', std::exchange(isAfterField, false)});
    } else if ((byte == ')' || byte == ']') && open.size() > 1) {
      const Level closed = std::move(open.back());
      open.pop_back();
      if (!closed.isPredicate) open.back().partMayBeEmpty.push_back(closed.mayBeEmpty());
    } else if (byte == '#' || byte == '.') {
      // `.eq?` is an old spelling of `#eq?`.
      if (!parts.empty() || open.back().isChoice || open.size() == 1) continue;
      open.back().isPredicate = true;
      // tree-sitter would take the predicate for a node, and write to a step that it does not have.
      const Level& outer = open[open.size() - 2];
      if (open.back().hasField || outer.isChoice || (outer.partMayBeEmpty.empty() && open.size() > 2))
        fail("a predicate cannot stand in the place of a node");
    } else if (byte == '@' || isInWord(byte)) {
      while (at + 1 < query.size() && isInWord(query[at + 1])) at++;
      if (byte != '@') parts.push_back(false);
      isAfterField = false;
    } else if (byte == ':' && !parts.empty()) {
      parts.pop_back();
      isAfterField = true;
    } else if ((byte == '?' || byte == '*' || byte == '+') && !parts.empty() && !open.back().isPredicate) {
      if (byte != '?' && parts.back()) fail("this repeats a pattern that can match nothing");
      if (byte != '+') parts.back() = true;
    }
  }
}

}  // namespace canopy
