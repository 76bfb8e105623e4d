// The part of tree-sitter's query language that facts.scm uses, compiled in microseconds where ts_query_new takes
// hundreds of milliseconds for as many patterns. docs/facts.md lists what differs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "query/predicate.h"
#include "syntax/parse.h"

namespace canopy {

struct Step {
  enum class Test : uint8_t { symbol, anyNamed, any, oneOfChildren };
  enum class Count : uint8_t { one, optional, any, some };

  Test test = Test::any;
  Count count = Count::one;
  TSSymbol symbol = 0;
  TSFieldId field = 0;
  bool followsDirectly = false;
  bool endsWithLastChild = false;
  std::vector<uint16_t> captures;
  std::vector<TSFieldId> absentFields;
  std::vector<Step> children;
};

struct Pattern {
  Step root;
  uint32_t offset = 0;
  // Indexed by the numbers in Step::captures.
  std::vector<std::string> captureNames;
  std::vector<Predicate> predicates;
  // From #set!
  std::map<std::string, std::string> settings;
};

// Throws a QueryError.
std::vector<Pattern> parsePatterns(const TSLanguage* grammar, std::string_view source);

}  // namespace canopy
