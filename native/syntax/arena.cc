#include "syntax/arena.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <csetjmp>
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

// Heads each block on the heap. Those that overflowed an arena are in its list, and go with it.
struct alignas(16) HeapBlock {
  HeapBlock* next;
  HeapBlock** link;
  size_t size;
};

struct Budget {
  size_t maxBytes;
  Watchdog& watchdog;
  std::jmp_buf escape;
};

struct Arena {
  char* begin;
  char* next;
  char* end;
  HeapBlock* overflow;
  size_t overflowBytes;
  Budget* budget;
};

thread_local Arena arena = {};
thread_local Arena paused = {};

bool owns(const Arena& owner, const void* block) { return block >= owner.begin && block < owner.end; }
uint64_t& sizeOf(void* block) { return static_cast<uint64_t*>(block)[-1]; }

HeapBlock* headOf(void* block) { return static_cast<HeapBlock*>(block) - 1; }

void* allocateOnHeap(size_t size) {
  Budget* budget = arena.budget;
  if (budget && (arena.overflowBytes + size > budget->maxBytes || budget->watchdog.expired()))
    std::longjmp(budget->escape, 1);
  auto* head = static_cast<HeapBlock*>(std::malloc(sizeof(HeapBlock) + size));
  if (!head && budget) std::longjmp(budget->escape, 1);
  // tree-sitter has no way to go on without memory.
  if (!head) std::abort();
  *head = {nullptr, nullptr, size};
  if (arena.begin) {
    *head = {arena.overflow, &arena.overflow, size};
    if (head->next) head->next->link = &head->next;
    arena.overflow = head;
    arena.overflowBytes += sizeof(HeapBlock) + size;
  }
  return head + 1;
}

void releaseOnHeap(HeapBlock* head) {
  if (head->link) {
    *head->link = head->next;
    if (head->next) head->next->link = head->link;
    arena.overflowBytes -= sizeof(HeapBlock) + head->size;
  }
  std::free(head);
}

void* allocate(size_t size) {
  Arena& current = arena;
  const size_t padded = (size + kHeader - 1) / kHeader * kHeader;
  if (padded + kHeader >= static_cast<size_t>(current.end - current.next)) return allocateOnHeap(size);
  void* block = current.next + kHeader;
  sizeOf(block) = padded;
  current.next += padded + kHeader;
  return block;
}

void* allocateZeroed(size_t count, size_t size) { return std::memset(allocate(count * size), 0, count * size); }

void release(void* block) {
  Arena& current = arena;
  if (!owns(current, block)) return block ? releaseOnHeap(headOf(block)) : void();
  if (static_cast<char*>(block) + sizeOf(block) == current.next) current.next = static_cast<char*>(block) - kHeader;
}

void* reallocate(void* block, size_t size) {
  if (!block) return allocate(size);
  if (!owns(arena, block)) {
    void* moved = std::memcpy(allocateOnHeap(size), block, std::min(size, headOf(block)->size));
    releaseOnHeap(headOf(block));
    return moved;
  }
  const size_t held = sizeOf(block);
  if (size <= held) return block;
  // Releasing first lets the newest block grow in place.
  release(block);
  void* grown = allocate(size);
  return grown == block ? block : std::memcpy(grown, block, held);
}

// The hook is process-wide, so it is set when the addon loads, before any thread can use it.
[[maybe_unused]] const bool installed = (ts_set_allocator(allocate, allocateZeroed, reallocate, release), true);

}  // namespace

ArenaScope::ArenaScope() {
  thread_local const std::unique_ptr<char[]> memory(new char[kCapacity]);
  arena = {memory.get(), memory.get(), memory.get() + kCapacity, nullptr, 0, nullptr};
}

ArenaScope::~ArenaScope() {
  while (arena.overflow) releaseOnHeap(arena.overflow);
  arena = {};
}

bool runWithin(size_t maxBytes, Watchdog& watchdog, absl::FunctionRef<void()> work) {
  Budget budget = {maxBytes, watchdog, {}};
  arena.budget = &budget;
  if (setjmp(budget.escape) != 0) {
    arena.budget = nullptr;
    return false;
  }
  work();
  arena.budget = nullptr;
  return true;
}

ArenaPause::ArenaPause() { paused = std::exchange(arena, {}); }

ArenaPause::~ArenaPause() { arena = paused; }

}  // namespace canopy
