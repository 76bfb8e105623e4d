// Finds the comments and decorators that lead up to a definition. It goes by position, since grammars disagree on
// where in the tree a comment hangs.
#pragma once

#include <string_view>
#include <vector>

#include "syntax/parse.h"

namespace canopy {

class Leaders {
 public:
  enum class Kind : uint8_t { comment, typedComment, decorator };

  struct Lead {
    // Where the definition starts, counting its decorators.
    uint32_t start;
    bool decorated = false;
    std::string_view doc = {};
    bool docIsTyped = false;
  };

  explicit Leaders(std::string_view source) : source_(source) {}

  void add(const Node& node, Kind kind);
  // Call once, after the last `add`.
  void sort();
  Lead before(uint32_t start) const;
  // The first token at or after `start` that is neither a decorator nor a comment among decorators.
  uint32_t skip(uint32_t start) const;

 private:
  struct Leader {
    uint32_t start;
    uint32_t end;
    // Where the next token starts.
    uint32_t next;
    Kind kind;
  };

  const Leader* directlyBefore(uint32_t start) const;
  bool continues(const Leader& earlier, const Leader& later) const;

  std::string_view source_;
  std::vector<Leader> leaders_;
};

}  // namespace canopy
