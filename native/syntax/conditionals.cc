#include "syntax/conditionals.h"

#include <algorithm>
#include <vector>

namespace canopy {
namespace {

constexpr size_t kMaxLinesLeftOut = 10;

// What the code so far has come to.
struct Progress {
  int openBrackets = 0;
  char last = ';';
  size_t characters = 0;

  bool isBetweenItems() const { return std::string_view(";{}:,]").find(last) != std::string_view::npos; }

  void read(std::string_view line) {
    for (size_t at = 0; at < line.size() && !line.substr(at).starts_with("//"); at++) {
      if (static_cast<unsigned char>(line[at]) <= ' ') continue;
      last = line[at];
      characters++;
      openBrackets += (last == '(' || last == '{') - (last == ')' || last == '}');
      if (last != '"' && last != '\'') continue;
      for (at++; at < line.size() && line[at] != last; at++) at += line[at] == '\\';
    }
  }

  // Whether another branch can follow the one that began at `start`.
  bool allowsAnotherBranch(const Progress& start) const {
    return characters == start.characters ||
           (openBrackets == start.openBrackets && start.isBetweenItems() && isBetweenItems());
  }
};

// What follows the `#`; empty for a line of code.
std::string_view directiveOf(std::string_view line) {
  const size_t mark = line.find_first_not_of(" \t");
  if (mark == std::string_view::npos || line[mark] != '#') return {};
  return line.substr(std::min(line.find_first_not_of(" \t", mark + 1), line.size()));
}

}  // namespace

std::optional<std::string> withoutConditionals(std::string_view text) {
  std::string result(text);
  Progress progress;
  std::vector<Progress> open;
  // While branches are left out: how many conditionals were open, and how many lines have gone.
  size_t leavingOutFrom = 0, linesLeftOut = 0;
  for (size_t start = 0, end; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text.substr(start, end - start), directive = directiveOf(line);
    const bool opens = directive.starts_with("if"), closes = directive.starts_with("endif");
    const bool alternates = directive.starts_with("el");
    if ((alternates || closes) && open.empty()) return std::nullopt;
    if (opens || alternates || closes || leavingOutFrom) std::fill_n(&result[start], line.size(), ' ');

    if (opens) {
      open.push_back(progress);
    } else if (closes) {
      if (leavingOutFrom == open.size()) leavingOutFrom = linesLeftOut = 0;
      open.pop_back();
    } else if (leavingOutFrom) {
      if (++linesLeftOut > kMaxLinesLeftOut) return std::nullopt;
    } else if (alternates) {
      if (!progress.allowsAnotherBranch(open.back())) leavingOutFrom = open.size();
    } else if (directive.empty()) {
      progress.read(line);
    }
  }
  if (!open.empty() || result == text) return std::nullopt;
  return result;
}

}  // namespace canopy
