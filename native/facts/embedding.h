// The code that a file in another language holds, such as a page's scripts. A query of the host's grammar says where it
// is; docs/facts.md has its vocabulary.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "query/matcher.h"
#include "slab.h"

namespace canopy {

// One program, made of pieces of the host's text in their order and of the glue that the query puts between them.
class EmbeddedCode {
 public:
  // Which of the plan's guests reads it. Empty if the file holds no code.
  std::string guest;

  const std::string& text() const { return text_; }
  void addPiece(std::string_view piece, uint32_t hostStart);
  void addGlue(std::string_view glue, uint32_t hostOffset);
  // Turns a range of `text` into one of the host's. Glue has no width there.
  std::pair<uint32_t, uint32_t> inHost(uint32_t start, uint32_t end) const;
  Nodes inHost(Nodes nodes) const;

 private:
  struct Stretch {
    uint32_t start;
    uint32_t hostStart;
    uint32_t hostLength;
  };
  uint32_t offsetInHost(uint32_t offset, uint32_t within) const;

  std::string text_;
  std::vector<Stretch> stretches_ = {{0, 0, 0}};
};

class Embedding {
 public:
  // Throws a QueryError.
  Embedding(const TSLanguage* grammar, std::string_view source);
  ~Embedding();

  // The host's own imports and marks go straight into `slab`.
  EmbeddedCode read(const Nodes& nodes, std::string_view source, Watchdog& watchdog, Slab& slab) const;

 private:
  struct Rule;
  class Reader;
  std::vector<Rule> rules_;
};

}  // namespace canopy
