#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace canopy {

// A file as UTF-8 without a byte order mark. Every offset in the facts counts bytes of this text.
class SourceText {
 public:
  // Throws a Refusal for what is not source: unreadable, too large, binary or minified.
  static SourceText read(const std::string& path, uint64_t maxFileSize);
  explicit SourceText(std::string bytes);

  std::string_view text() const { return text_; }
  const std::vector<int32_t>& lineStarts() const { return lineStarts_; }
  // One-based, in UTF-16 units, as editors count.
  int32_t columnAt(uint32_t offset, uint32_t bytesIntoLine) const;
  int32_t columnAt(uint32_t offset) const;

 private:
  bool looksMinified() const;

  std::string text_;
  std::vector<int32_t> lineStarts_;
  bool ascii_;
};

}  // namespace canopy
