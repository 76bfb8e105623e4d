#include "job.h"

#include <algorithm>
#include <utility>

namespace canopy {
namespace {

constexpr size_t kBatchBytes = 1 << 20;
// Past this the single thread that takes the batches is the limit, and each thread holds an arena.
constexpr unsigned kMaxThreads = 16;

}  // namespace

Job::Job(uint32_t itemCount, Work work, const std::atomic<int32_t>* cancelFlag)
    : itemCount_(itemCount), work_(std::move(work)), cancellation_(cancelFlag) {}

Job::~Job() {
  cancellation_.request();
  for (std::thread& thread : threads_) thread.join();
}

void Job::start(std::function<void()> onBatchReady) {
  onBatchReady_ = std::move(onBatchReady);
  const size_t wanted = std::clamp(std::min(std::thread::hardware_concurrency(), itemCount_), 1u, kMaxThreads);
  const std::lock_guard lock(mutex_);
  try {
    for (; runningThreads_ < wanted; runningThreads_++) threads_.emplace_back(&Job::runThread, this);
  } catch (const std::system_error&) {
    // Fewer threads are only slower.
    if (threads_.empty()) throw;
  }
}

void Job::runThread() {
  for (uint32_t item = nextItem_++; item < itemCount_ && !cancellation_.requested(); item = nextItem_++) {
    std::string bytes = work_(item, cancellation_);
    const std::lock_guard lock(mutex_);
    unannouncedBytes_ += bytes.size();
    ready_.push_back({item, std::move(bytes)});
    if (unannouncedBytes_ >= kBatchBytes) {
      unannouncedBytes_ = 0;
      onBatchReady_();
    }
  }
  const std::lock_guard lock(mutex_);
  if (--runningThreads_ == 0) onBatchReady_();
}

Job::Batch Job::takeBatch() {
  const std::lock_guard lock(mutex_);
  return {std::exchange(ready_, {}), runningThreads_ == 0};
}

}  // namespace canopy
