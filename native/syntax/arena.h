#pragma once

namespace canopy {

// While one lives, tree-sitter's allocations on this thread come from a bump allocator that is reset at its end.
// Nothing that tree-sitter allocates meanwhile may outlive it: parsers and cursors are made per file, queries outside.
class ArenaScope {
 public:
  ArenaScope();
  ~ArenaScope();
  ArenaScope(const ArenaScope&) = delete;
  ArenaScope& operator=(const ArenaScope&) = delete;

  // True if all that was allocated so far goes with the reset, so that a tree need not be freed node by node.
  static bool holdsEverything();
};

// While one lives, allocations come from the heap again, and may outlive the ArenaScope around it.
class ArenaPause {
 public:
  ArenaPause();
  ~ArenaPause();
  ArenaPause(const ArenaPause&) = delete;
  ArenaPause& operator=(const ArenaPause&) = delete;
};

}  // namespace canopy
