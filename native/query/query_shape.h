// Refuses the queries on which tree-sitter's compiler would loop for ever or overrun its memory.
#pragma once

#include <string_view>

namespace canopy {

// Throws a QueryError. A query that is malformed in any other way passes, for tree-sitter to explain.
void checkShape(std::string_view query);

}  // namespace canopy
