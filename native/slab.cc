#include "slab.h"

#include <cstring>
#include <utility>

namespace canopy {
namespace {

template <typename Rows>
std::string_view bytesOf(const Rows& rows) {
  return {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(rows[0])};
}

size_t wordsIn(std::string_view bytes) { return (bytes.size() + sizeof(int32_t) - 1) / sizeof(int32_t); }

}  // namespace

// FNV-1a: the cache stores these, so they must not vary between processes as the standard library's may.
uint32_t hashName(std::string_view name) {
  uint32_t hash = 2166136261u;
  for (const unsigned char byte : name) hash = (hash ^ byte) * 16777619u;
  return hash;
}

Slab::Slot& Slab::slotFor(uint32_t hash, std::string_view name) {
  for (size_t at = hash;; at++) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (!slot.id || (slot.hash == hash && string(slot.id) == name)) return slot;
  }
}

StringId Slab::intern(std::string_view name) {
  if (name.empty()) return 0;
  if (internedCount_ * 2 > slots_.size()) {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 4))) {
      if (slot.id) slotFor(slot.hash, {}) = slot;
    }
  }
  const uint32_t hash = hashName(name);
  Slot& slot = slotFor(hash, name);
  if (!slot.id) {
    slot = {hash, addText(name)};
    internedCount_++;
  }
  return slot.id;
}

StringId Slab::addText(std::string_view text, size_t maxBytes) {
  if (text.empty()) return 0;
  while (maxBytes > 0 && maxBytes < text.size() && (text[maxBytes] & 0xC0) == 0x80) maxBytes--;
  stringBytes_.append(text.substr(0, maxBytes));
  stringEnds_.push_back(static_cast<int32_t>(stringBytes_.size()));
  return static_cast<StringId>(stringEnds_.size() - 1);
}

std::string_view Slab::string(StringId id) const {
  if (!id) return {};
  return std::string_view(stringBytes_).substr(stringEnds_[id - 1], stringEnds_[id] - stringEnds_[id - 1]);
}

ListId Slab::addList(std::span<const int32_t> items) {
  if (items.empty()) return 0;
  const auto id = static_cast<ListId>(lists_.size());
  lists_.push_back(static_cast<int32_t>(items.size()));
  lists_.insert(lists_.end(), items.begin(), items.end());
  return id;
}

// The header, the word at which each section starts (and one for the end), then the sections.
std::string Slab::serialize() const {
  const std::string_view sections[] = {
      bytesOf(declaredNames), bytesOf(mentionedNames), bytesOf(errorOffsets), bytesOf(lineStarts),
      bytesOf(scopes),        bytesOf(symbols),        bytesOf(expressions),  bytesOf(lists_),
      bytesOf(annotations),   bytesOf(captures),       bytesOf(stringEnds_),  stringBytes_,
  };
  std::vector<int32_t> starts = {static_cast<int32_t>(sizeof(Header) / sizeof(int32_t) + std::size(sections) + 1)};
  for (const std::string_view section : sections)
    starts.push_back(starts.back() + static_cast<int32_t>(wordsIn(section)));

  std::string bytes(starts.back() * sizeof(int32_t), '\0');
  Header sized = header;
  sized.byteLength = static_cast<int32_t>(bytes.size());
  std::memcpy(bytes.data(), &sized, sizeof(sized));
  bytesOf(starts).copy(bytes.data() + sizeof(sized), SIZE_MAX);
  for (size_t at = 0; at < std::size(sections); at++)
    sections[at].copy(bytes.data() + starts[at] * sizeof(int32_t), SIZE_MAX);
  return bytes;
}

}  // namespace canopy
