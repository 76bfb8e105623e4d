// Finds where a match could be, many times faster than a regular expression or a parser can say that there is none.
#pragma once

#include <string>
#include <string_view>

namespace canopy {

// A text that is sought without regard to the case of ASCII letters. Of a long one only the start counts.
class Needle {
 public:
  // `text` is not empty.
  explicit Needle(std::string_view text);

  // The first place at or after `from`, or npos.
  size_t findIn(std::string_view text, size_t from) const;

 private:
  std::string text_;
  // The places of its two least common bytes.
  size_t rarest_ = 0;
  size_t nextRarest_ = 0;
};

}  // namespace canopy
