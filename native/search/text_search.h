// Finds the lines that match a regular expression.
#pragma once

#include <memory>
#include <string>

#include "search/file_search.h"

namespace canopy {

struct TextPattern {
  // In RE2's syntax.
  std::string expression;
  bool ignoreCase;
  // Otherwise CRLF is read as LF.
  bool keepsCarriageReturns;
};

// Throws std::invalid_argument for a malformed expression.
std::shared_ptr<FileSearch> makeTextSearch(const TextPattern& pattern, uint64_t wanted);

}  // namespace canopy
