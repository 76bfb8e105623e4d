// Finds the code that matches a pattern, parsing only the files that hold its words.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "plan.h"
#include "search/code_matcher.h"
#include "search/file_search.h"

namespace canopy {

struct Literal {
  std::string text;
  // Whether it cannot be a part of a longer word.
  bool isWord;
};

struct CodePattern {
  const TSLanguage* grammar;
  // The ways to read it. A node is a hit if any matches.
  std::vector<std::vector<Goal>> readings;
  // Every match holds these, in this order. None is empty or spans lines.
  std::vector<Literal> literals;
  uint64_t maxFileSize;
  // If set, the files are its, and the code that they embed is searched, provided that it is for this guest.
  std::shared_ptr<const Plan> host = {};
  std::string guest = {};
};

std::shared_ptr<FileSearch> makeCodeSearch(CodePattern pattern, uint64_t wanted);

}  // namespace canopy
