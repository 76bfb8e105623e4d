// Keeps the trees of recent searches, since a pattern is seldom right the first time and parsing is most of the cost.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "syntax/parse.h"

namespace canopy {

class TreeCache {
 public:
  struct Parsed {
    const TSLanguage* grammar;
    std::string text;
    Nodes nodes;
  };

  // One for the process, so that its limit holds however many engines there are.
  static TreeCache& shared();

  // A kept tree is used only for the very same text. `search` tells one search from another. Throws a Refusal.
  std::shared_ptr<const Parsed> treeOf(const std::string& path, const TSLanguage* grammar, std::string_view text,
                                       uint64_t search, Watchdog& watchdog);

 private:
  struct Entry {
    std::string path;
    std::shared_ptr<const Parsed> parsed;
    size_t bytes;
    uint64_t search;
  };

  std::shared_ptr<const Parsed> find(const std::string& path, uint64_t search);
  void keep(Entry entry);
  void remove(std::list<Entry>::iterator entry);

  std::mutex mutex_;
  // The least recently used is first.
  std::list<Entry> entries_;
  std::unordered_map<std::string, std::list<Entry>::iterator> byPath_;
  size_t bytes_ = 0;
};

}  // namespace canopy
