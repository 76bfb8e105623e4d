// Text saved as Latin-1 or Windows-1252, which a regular expression can match only as UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace canopy {

// Whether the first byte outside ASCII is not UTF-8. That one decides, since checking all would slow every search.
bool looksLegacy(std::string_view text);
// What is UTF-8 already stays as it is.
std::string legacyToUtf8(std::string_view text);

}  // namespace canopy
