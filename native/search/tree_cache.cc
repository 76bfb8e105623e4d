#include "search/tree_cache.h"

#include "syntax/arena.h"

namespace canopy {
namespace {

// The trees of about 10 MB of source.
constexpr size_t kMaxBytes = 64 << 20;
constexpr size_t kBytesPerEntry = 512;

}  // namespace

TreeCache& TreeCache::shared() {
  // Never destroyed: a search may still be running when the process exits.
  static auto* const cache = new TreeCache;
  return *cache;
}

std::shared_ptr<const TreeCache::Parsed> TreeCache::treeOf(const std::string& path, const TSLanguage* grammar,
                                                           std::string_view text, uint64_t search, Watchdog& watchdog) {
  auto parsed = find(path, search);
  if (parsed && parsed->grammar == grammar && parsed->text == text) return parsed;
  const ArenaScope arena;
  parsed = std::make_shared<Parsed>(Parsed{grammar, std::string(text), flatten(parse(grammar, text, watchdog))});
  keep({path, parsed, kBytesPerEntry + text.size() + parsed->nodes.capacity() * sizeof(Node), search});
  return parsed;
}

std::shared_ptr<const TreeCache::Parsed> TreeCache::find(const std::string& path, uint64_t search) {
  const std::lock_guard lock(mutex_);
  const auto found = byPath_.find(path);
  if (found == byPath_.end()) return nullptr;
  entries_.splice(entries_.end(), entries_, found->second);
  found->second->search = search;
  return found->second->parsed;
}

void TreeCache::keep(Entry entry) {
  const std::lock_guard lock(mutex_);
  if (const auto earlier = byPath_.find(entry.path); earlier != byPath_.end()) remove(earlier->second);
  while (bytes_ + entry.bytes > kMaxBytes) {
    // A search that pushed out its own first files would leave the next one none that it reaches in time.
    if (entries_.empty() || entries_.front().search == entry.search) return;
    remove(entries_.begin());
  }
  bytes_ += entry.bytes;
  const auto added = entries_.insert(entries_.end(), std::move(entry));
  byPath_[added->path] = added;
}

void TreeCache::remove(std::list<Entry>::iterator entry) {
  bytes_ -= entry->bytes;
  byPath_.erase(entry->path);
  entries_.erase(entry);
}

}  // namespace canopy
