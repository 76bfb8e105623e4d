// What the searches for text and for code share: counting every hit, keeping the first, and reporting them.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "syntax/refusal.h"

namespace canopy {

// One file's hits.
class Findings {
 public:
  explicit Findings(uint64_t room) : room_(room) {}

  // Counts a hit. If that gives true, the hit is one to keep, and `keep` must follow.
  bool count() { return ++total_ <= room_; }
  // `fields` are the members of a JSON object.
  void keep(std::string_view fields);
  void noteSyntaxError(size_t line) { errorLine_ = line; }

 private:
  friend class FileSearch;
  const uint64_t room_;
  uint64_t total_ = 0;
  size_t errorLine_ = 0;
  std::string hits_;
};

// `text` as a JSON string.
std::string jsonString(std::string_view text);
// The nearest offset at or before `offset` that is not inside a character.
size_t characterStart(std::string_view text, size_t offset);

class FileSearch {
 public:
  // The first `wanted` hits, in the order of the files, are sure to be kept.
  explicit FileSearch(uint64_t wanted) : wanted_(wanted) {}
  virtual ~FileSearch() = default;

  // A FileReport of src/native/search.ts as JSON and a comma, or nothing if there is nothing to tell. Never throws.
  std::string report(uint32_t item, const std::string& path, const Cancellation& cancellation);

 private:
  // May throw a Refusal. Called from many threads at once.
  virtual void search(const std::string& path, const Cancellation& cancellation, Findings& findings) const = 0;

  uint64_t roomFor(uint32_t item);
  void record(uint32_t item, uint64_t hits);

  const uint64_t wanted_;
  std::mutex mutex_;
  uint64_t found_ = 0;
  // Once `found_` reaches `wanted_`, the files up to this one are known to hold enough.
  uint32_t lastNeeded_ = 0;
};

}  // namespace canopy
