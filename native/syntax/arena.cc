#include "syntax/arena.h"

#include <tree_sitter/api.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "absl/base/config.h"

namespace canopy {
namespace {

// Sanitizers must see each allocation. Otherwise pages count only once touched, and the heap takes the overflow.
#if defined(ABSL_HAVE_ADDRESS_SANITIZER) || defined(ABSL_HAVE_THREAD_SANITIZER)
constexpr size_t kCapacity = 0;
#else
constexpr size_t kCapacity = 48 << 20;
#endif
constexpr size_t kHeader = sizeof(uint64_t);

struct Arena {
  char* begin;
  char* next;
  char* end;
  bool overflowed;
};

thread_local Arena arena = {};
thread_local Arena paused = {};

bool owns(const Arena& owner, const void* block) { return block >= owner.begin && block < owner.end; }
uint64_t& sizeOf(void* block) { return static_cast<uint64_t*>(block)[-1]; }

void* orAbort(void* block, size_t size) {
  // tree-sitter has no way to go on without memory.
  if (!block && size > 0) std::abort();
  return block;
}

void* allocate(size_t size) {
  Arena& current = arena;
  const size_t padded = (size + kHeader - 1) / kHeader * kHeader;
  if (padded + kHeader >= static_cast<size_t>(current.end - current.next)) {
    current.overflowed = true;
    return orAbort(std::malloc(size), size);
  }
  void* block = current.next + kHeader;
  sizeOf(block) = padded;
  current.next += padded + kHeader;
  return block;
}

void* allocateZeroed(size_t count, size_t size) { return std::memset(allocate(count * size), 0, count * size); }

void release(void* block) {
  Arena& current = arena;
  if (!owns(current, block)) return std::free(block);
  if (static_cast<char*>(block) + sizeOf(block) == current.next) current.next = static_cast<char*>(block) - kHeader;
}

void* reallocate(void* block, size_t size) {
  if (!block) return allocate(size);
  if (!owns(arena, block)) return orAbort(std::realloc(block, size), size);
  const size_t held = sizeOf(block);
  if (size <= held) return block;
  // Releasing first lets the newest block grow in place.
  release(block);
  void* grown = allocate(size);
  return grown == block ? block : std::memcpy(grown, block, held);
}

// The hook is process-wide, so it is set when the addon loads, before any thread can use it.
const bool installed = (ts_set_allocator(allocate, allocateZeroed, reallocate, release), true);

}  // namespace

ArenaScope::ArenaScope() {
  thread_local const std::unique_ptr<char[]> memory(new char[kCapacity]);
  arena = {memory.get(), memory.get(), memory.get() + kCapacity, false};
}

ArenaScope::~ArenaScope() { arena = {}; }

ArenaPause::ArenaPause() { paused = std::exchange(arena, {}); }

ArenaPause::~ArenaPause() { arena = paused; }

bool ArenaScope::holdsEverything() { return installed && arena.begin && !arena.overflowed; }

}  // namespace canopy
