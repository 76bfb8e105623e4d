// Users' queries and the capture groups, run by tree-sitter's own query machine.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "query/predicate.h"
#include "slab.h"
#include "syntax/parse.h"
#include "syntax/source_text.h"

namespace canopy {

class GeneralQuery {
 public:
  // Throws a QueryError.
  GeneralQuery(const TSLanguage* grammar, const std::string& source);

  // Adds a row for each capture whose name does not start with `_`, marked as coming from query `index`.
  void run(int32_t index, Tree tree, const SourceText& source, Watchdog& watchdog, Slab& slab) const;

 private:
  std::vector<Predicate> readPredicates(uint32_t pattern, const std::string& source) const;

  std::unique_ptr<TSQuery, decltype(&ts_query_delete)> query_;
  std::vector<std::vector<Predicate>> predicatesByPattern_;
};

}  // namespace canopy
