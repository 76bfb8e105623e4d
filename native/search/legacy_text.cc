#include "search/legacy_text.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "absl/strings/internal/utf8.h"

namespace canopy {
namespace {

// From 0x80 on, where Windows-1252 differs from Latin-1. Its five unused bytes stand for themselves.
constexpr std::u16string_view kWindowsCharacters =
    u"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x8D\u017D\x8F"
    u"\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x9D\u017E\u0178";

// Of the UTF-8 character that `text` starts with; 0 if it starts with none.
size_t characterLength(std::string_view text) {
  const auto length = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text[0])));
  if (length == 0) return 1;
  if (length == 1 || length > std::min<size_t>(4, text.size())) return 0;
  return std::ranges::all_of(text.substr(1, length - 1), [](char byte) { return (byte & 0xC0) == 0x80; }) ? length : 0;
}

}  // namespace

bool looksLegacy(std::string_view text) {
  constexpr size_t kStride = 256;
  for (; text.size() > kStride; text.remove_prefix(kStride)) {
    char bits = 0;
    for (size_t at = 0; at < kStride; at++) bits |= text[at];
    if (bits & 0x80) break;
  }
  const auto first = std::ranges::find_if(text, [](char byte) { return byte & 0x80; });
  return first != text.end() && characterLength(text.substr(first - text.begin())) == 0;
}

std::string legacyToUtf8(std::string_view text) {
  std::string converted;
  while (!text.empty()) {
    const size_t length = characterLength(text);
    converted += text.substr(0, length);
    if (length == 0) {
      const auto byte = static_cast<uint8_t>(text[0]);
      char encoded[absl::strings_internal::kMaxEncodedUTF8Size];
      const char32_t point = byte < 0xA0 ? kWindowsCharacters[byte - 0x80] : byte;
      converted.append(encoded, absl::strings_internal::EncodeUTF8Char(encoded, point));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return converted;
}

}  // namespace canopy
