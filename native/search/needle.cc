#include "search/needle.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace canopy {
namespace {

// Bounds the cost of checking a place, whatever the text repeats.
constexpr size_t kMaxLength = 32;
constexpr size_t kStride = 64;
constexpr std::string_view kCommonestFirst = " etsrainolcd_pum.f(),h\"g'=b/:-y*v;0w1xk";

}  // namespace

Needle::Needle(std::string_view text) : text_(absl::AsciiStrToLower(text.substr(0, kMaxLength))) {
  std::vector<size_t> places(text_.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater(), [&](size_t place) { return kCommonestFirst.find(text_[place]); });
  rarest_ = places[0];
  nextRarest_ = places[places.size() > 1];
}

size_t Needle::findIn(std::string_view text, size_t from) const {
  if (text.size() < text_.size()) return std::string_view::npos;
  const size_t end = text.size() - text_.size() + 1;
  // Setting this bit folds the case of letters. What else it confuses is told apart by the full comparison.
  constexpr char kCaseBit = 0x20;
  const auto hasRareBytes = [one = text.data() + rarest_, other = text.data() + nextRarest_,
                             wanted = static_cast<char>(text_[rarest_] | kCaseBit),
                             otherWanted = static_cast<char>(text_[nextRarest_] | kCaseBit)](size_t at) -> uint8_t {
    return (static_cast<char>(one[at] | kCaseBit) == wanted) & (static_cast<char>(other[at] | kCaseBit) == otherWanted);
  };
  for (size_t at = from; at < end;) {
    // With no branch inside, compilers turn the inner loop into vector instructions.
    for (; at + kStride <= end; at += kStride) {
      uint8_t any = 0;
      for (size_t step = 0; step < kStride; step++) any |= hasRareBytes(at + step);
      if (any) break;
    }
    for (const size_t stop = std::min(at + kStride, end); at < stop; at++) {
      if (hasRareBytes(at) && absl::EqualsIgnoreCase(text.substr(at, text_.size()), text_)) return at;
    }
  }
  return std::string_view::npos;
}

}  // namespace canopy
