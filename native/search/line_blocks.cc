#include "search/line_blocks.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "search/legacy_text.h"
#include "syntax/refusal.h"
#include "syntax/source_text.h"

namespace canopy {
namespace {

// Small enough to stay in the processor's cache over several passes.
constexpr size_t kBlockBytes = 64 << 10;
constexpr size_t kMaxLineBytes = 128 << 20;
constexpr size_t kBinaryProbeBytes = 8000;

std::string& threadBuffer() {
  thread_local std::string buffer;
  return buffer;
}

// Turns each CRLF into LF, and gives the new size.
size_t dropCarriageReturns(char* text, size_t size) {
  size_t kept = std::string_view(text, size).find('\r');
  if (kept == std::string_view::npos) return size;
  for (size_t at = kept; at < size; at++) {
    if (text[at] != '\r' || at + 1 == size || text[at + 1] != '\n') text[kept++] = text[at];
  }
  return kept;
}

}  // namespace

LineBlocks::LineBlocks(const std::string& path, bool keepsCarriageReturns)
    : keepsCarriageReturns_(keepsCarriageReturns), buffer_(threadBuffer()) {
  file_.pubsetbuf(nullptr, 0);
  if (!file_.open(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::in | std::ios::binary)) {
    throw Refusal{FileStatus::unreadable, std::generic_category().message(errno)};
  }
  readMore();
  const std::string_view head(buffer_.data(), end_);
  if (head.starts_with("\xEF\xBB\xBF")) {
    start_ = 3;
  } else if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    while (!exhausted_) readMore();
    buffer_ = SourceText(buffer_.substr(0, end_)).text();
    end_ = buffer_.size();
  }
  if (std::memchr(buffer_.data(), '\0', std::min(end_, kBinaryProbeBytes))) throw Refusal{FileStatus::binary};
}

void LineBlocks::readMore() {
  std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
  end_ -= start_;
  start_ = 0;
  if (end_ >= kMaxLineBytes) throw Refusal{FileStatus::tooLarge, std::to_string(kMaxLineBytes)};
  if (buffer_.size() < end_ + kBlockBytes) buffer_.resize(end_ + kBlockBytes);
  const auto count = static_cast<size_t>(file_.sgetn(buffer_.data() + end_, kBlockBytes));
  end_ += count;
  exhausted_ = count < kBlockBytes;
}

std::string_view LineBlocks::next() {
  size_t size = 0;
  for (size_t searched = 0; size == 0 && !exhausted_;) {
    const size_t lastBreak = std::string_view(buffer_.data() + start_, end_ - start_).substr(searched).rfind('\n');
    if (lastBreak != std::string_view::npos) {
      size = searched + lastBreak + 1;
    } else {
      searched = end_ - start_;
      readMore();
    }
  }
  if (size == 0) size = end_ - start_;
  char* const block = buffer_.data() + start_;
  start_ += size;
  hasLineFeed_ = hasLineFeed_ || std::memchr(block, '\n', size);
  if (!hasLineFeed_) std::replace(block, block + size, '\r', '\n');
  const std::string_view text(block, keepsCarriageReturns_ ? size : dropCarriageReturns(block, size));
  if (!looksLegacy(text)) return text;
  converted_ = legacyToUtf8(text);
  return converted_;
}

}  // namespace canopy
