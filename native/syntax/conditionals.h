// `#if` that does not nest with the syntax around it, for grammars that parse only the conditionals that do.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace canopy {

// The text with its `#if`, `#elif`, `#else` and `#endif` lines blanked, so that every offset holds. Where branches
// cannot be read one after the other, as when each opens the same brace, only the first is kept. Nothing if there
// is no conditional, or if too much would be left out to go unremarked.
std::optional<std::string> withoutConditionals(std::string_view text);

}  // namespace canopy
