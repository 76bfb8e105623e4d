// Reads a text file of any size in blocks of whole lines.
#pragma once

#include <fstream>
#include <string>
#include <string_view>

namespace canopy {

// Lines are those of a SourceText, in UTF-8. A thread has one buffer, so it can read one file at a time.
class LineBlocks {
 public:
  // Both throw a Refusal: for a file that is unreadable or binary, or has a line too long to hold.
  LineBlocks(const std::string& path, bool keepsCarriageReturns);
  // Valid until the next call; empty at the end.
  std::string_view next();

  bool atEnd() const { return exhausted_ && start_ == end_; }

 private:
  void readMore();

  const bool keepsCarriageReturns_;
  std::filebuf file_;
  std::string& buffer_;
  std::string converted_;
  // What has been read and not yet given out.
  size_t start_ = 0;
  size_t end_ = 0;
  bool exhausted_ = false;
  bool hasLineFeed_ = false;
};

}  // namespace canopy
