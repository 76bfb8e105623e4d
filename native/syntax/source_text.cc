#include "syntax/source_text.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "absl/strings/internal/utf8.h"
#include "syntax/refusal.h"

namespace canopy {
namespace {

constexpr size_t kBinaryProbeBytes = 8000;
constexpr size_t kMinifiedMeanLineLength = 500;
// A small file costs nothing to parse, however long its lines.
constexpr size_t kSmallestMinifiedFile = 32 * 1024;
constexpr uint64_t kLargestAddressableFile = 1 << 30;

std::string utf16ToUtf8(std::string_view bytes, bool bigEndian) {
  const auto unitAt = [&](size_t at) -> char32_t {
    return static_cast<uint8_t>(bytes[at + !bigEndian]) << 8 | static_cast<uint8_t>(bytes[at + bigEndian]);
  };
  std::string text;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t point = unitAt(at);
    if ((point & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unitAt(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      point = 0x10000 + ((point & 0x3FF) << 10) + (unitAt(at) & 0x3FF);
    } else if ((point & 0xF800) == 0xD800) {
      point = 0xFFFD;
    }
    char encoded[absl::strings_internal::kMaxEncodedUTF8Size];
    text.append(encoded, absl::strings_internal::EncodeUTF8Char(encoded, point));
  }
  return text;
}

std::string decode(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (bytes.starts_with("\xFF\xFE")) return utf16ToUtf8(std::string_view(bytes).substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return utf16ToUtf8(std::string_view(bytes).substr(2), true);
  return bytes;
}

}  // namespace

SourceText SourceText::read(const std::string& path, uint64_t maxFileSize) {
  const std::filesystem::path location(std::u8string(path.begin(), path.end()));
  std::error_code error;
  // Fails for all but regular files, so a named pipe is never opened.
  const uint64_t size = std::filesystem::file_size(location, error);
  if (error) throw Refusal{FileStatus::unreadable, error.message()};
  if (size > std::min(maxFileSize, kLargestAddressableFile)) throw Refusal{FileStatus::tooLarge, std::to_string(size)};

  std::ifstream stream(location, std::ios::binary);
  std::string bytes(size, '\0');
  if (!stream || stream.read(bytes.data(), static_cast<std::streamsize>(size)).bad()) {
    throw Refusal{FileStatus::unreadable, std::generic_category().message(errno)};
  }
  bytes.resize(stream.gcount());

  SourceText source(std::move(bytes));
  if (source.text().substr(0, kBinaryProbeBytes).find('\0') != std::string_view::npos)
    throw Refusal{FileStatus::binary};
  if (source.looksMinified()) throw Refusal{FileStatus::minified};
  return source;
}

SourceText::SourceText(std::string bytes) : text_(decode(std::move(bytes))), lineStarts_{0} {
  // Grammars end a line at LF only; the swap keeps every offset.
  if (text_.find('\n') == std::string::npos) std::replace(text_.begin(), text_.end(), '\r', '\n');
  for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    lineStarts_.push_back(static_cast<int32_t>(at + 1));
  }
  char bits = 0;
  for (const char byte : text_) bits |= byte;
  ascii_ = (bits & 0x80) == 0;
}

bool SourceText::looksMinified() const {
  return text_.size() >= kSmallestMinifiedFile && text_.size() / lineStarts_.size() > kMinifiedMeanLineLength;
}

int32_t SourceText::columnAt(uint32_t offset, uint32_t bytesIntoLine) const {
  if (ascii_) return static_cast<int32_t>(bytesIntoLine) + 1;
  int32_t column = 1;
  for (const uint8_t byte : text().substr(offset - bytesIntoLine, bytesIntoLine)) {
    column += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
  }
  return column;
}

int32_t SourceText::columnAt(uint32_t offset) const {
  return columnAt(offset, offset - *(std::ranges::upper_bound(lineStarts_, static_cast<int32_t>(offset)) - 1));
}

}  // namespace canopy
