// Runs one piece of work per item on a pool of threads, and gathers the results in batches.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "syntax/refusal.h"

namespace canopy {

// Each job has threads of its own, so a small one never queues behind indexing, and an idle engine holds none.
class Job {
 public:
  struct Result {
    uint32_t item;
    std::string bytes;
  };
  struct Batch {
    std::vector<Result> results;
    bool last;
  };
  // Must not throw.
  using Work = std::function<std::string(uint32_t item, const Cancellation&)>;

  Job(uint32_t itemCount, Work work, const std::atomic<int32_t>* cancelFlag);
  // Stops the threads and waits for them.
  ~Job();

  // `onBatchReady` is called from a pool thread when there is enough to take, and after the last item.
  void start(std::function<void()> onBatchReady);
  Batch takeBatch();

 private:
  void runThread();

  const uint32_t itemCount_;
  const Work work_;
  Cancellation cancellation_;
  std::function<void()> onBatchReady_;
  std::atomic<uint32_t> nextItem_ = 0;
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::vector<Result> ready_;
  size_t unannouncedBytes_ = 0;
  size_t runningThreads_ = 0;
};

}  // namespace canopy
