#include "search/file_search.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace canopy {

void Findings::keep(std::string_view fields) { absl::StrAppend(&hits_, hits_.empty() ? "{" : ",{", fields, "}"); }

std::string jsonString(std::string_view text) {
  std::string json = "\"";
  for (const char byte : text) {
    if (static_cast<uint8_t>(byte) < ' ' || byte == '"' || byte == '\\') {
      absl::StrAppendFormat(&json, "\\u%04x", byte);
    } else {
      json += byte;
    }
  }
  return json += '"';
}

size_t characterStart(std::string_view text, size_t offset) {
  if (offset >= text.size()) return text.size();
  for (int steps = 0; steps < 3 && offset > 0 && (text[offset] & 0xC0) == 0x80; steps++) offset--;
  return offset;
}

uint64_t FileSearch::roomFor(uint32_t item) {
  const std::lock_guard lock(mutex_);
  return found_ >= wanted_ && item > lastNeeded_ ? 0 : wanted_;
}

void FileSearch::record(uint32_t item, uint64_t hits) {
  const std::lock_guard lock(mutex_);
  if (found_ < wanted_) lastNeeded_ = std::max(lastNeeded_, item);
  found_ += hits;
}

std::string FileSearch::report(uint32_t item, const std::string& path, const Cancellation& cancellation) {
  Findings findings(roomFor(item));
  Refusal refusal{FileStatus::parsed};
  try {
    search(path, cancellation, findings);
  } catch (const Refusal& thrown) {
    refusal = thrown;
  } catch (const std::exception& error) {
    refusal = {FileStatus::failed, error.what()};
  }
  if (findings.total_ == 0 && findings.errorLine_ == 0 && refusal.status == FileStatus::parsed) return {};
  record(item, findings.total_);
  return absl::StrCat(R"({"item":)", item, R"(,"status":)", static_cast<int>(refusal.status), R"(,"detail":)",
                      jsonString(refusal.detail), R"(,"errorLine":)", findings.errorLine_, R"(,"total":)",
                      findings.total_, R"(,"hits":[)", findings.hits_, "]},");
}

}  // namespace canopy
