#pragma once

#include "absl/functional/function_ref.h"
#include "syntax/refusal.h"

namespace canopy {

// While one lives, tree-sitter's allocations on this thread come from a bump allocator that is reset at its end.
// Nothing that tree-sitter allocates meanwhile may outlive it: parsers and cursors are made per file, queries outside.
class ArenaScope {
 public:
  ArenaScope();
  ~ArenaScope();
  ArenaScope(const ArenaScope&) = delete;
  ArenaScope& operator=(const ArenaScope&) = delete;
};

// Within an ArenaScope. Abandons `work` in the middle of an allocation, and gives false, once the arena has overflowed
// by `maxBytes` or the watchdog has expired: some of tree-sitter's loops take gigabytes and never report progress. What
// `work` allocated goes with the scope, so it must hold nothing else that needs a destructor.
bool runWithin(size_t maxBytes, Watchdog& watchdog, absl::FunctionRef<void()> work);

// While one lives, allocations come from the heap again, and may outlive the ArenaScope around it.
class ArenaPause {
 public:
  ArenaPause();
  ~ArenaPause();
  ArenaPause(const ArenaPause&) = delete;
  ArenaPause& operator=(const ArenaPause&) = delete;
};

}  // namespace canopy
