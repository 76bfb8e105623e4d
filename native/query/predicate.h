// The text predicates of tree-sitter's query language, which the library leaves to its callers.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace canopy {

struct QueryError {
  // syntax, nodeType, field, capture, structure, predicate or limit
  std::string kind;
  uint32_t offset;
  std::string detail = {};
};

// A linear-time regular expression.
class Regex {
 public:
  // Throws a QueryError at `offset` if the pattern is malformed.
  Regex(const std::string& pattern, uint32_t offset);
  bool isFoundIn(std::string_view text) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

struct PredicateArgument {
  static constexpr int kText = -1;
  int capture;
  std::string text;
};

class Predicate {
 public:
  // Throws a QueryError at `offset` for an unknown name or wrong arguments.
  Predicate(std::string_view name, std::vector<PredicateArgument> arguments, uint32_t offset);

  // `textsOf(capture, visit)` calls `visit` with the text of each node of that capture.
  template <typename TextsOf>
  bool holds(const TextsOf& textsOf) const {
    std::string_view other;
    if (arguments_[1].capture != PredicateArgument::kText) {
      textsOf(arguments_[1].capture, [&](std::string_view text) { other = text; });
    }
    bool all = true;
    bool any = false;
    textsOf(arguments_[0].capture, [&](std::string_view text) {
      const bool passes = accepts(text, other) != negated_;
      all &= passes;
      any |= passes;
    });
    return oneIsEnough_ ? any : all;
  }

 private:
  bool accepts(std::string_view text, std::string_view otherCapture) const;

  std::vector<PredicateArgument> arguments_;
  std::vector<Regex> regex_;
  bool negated_ = false;
  bool oneIsEnough_ = false;
};

}  // namespace canopy
