// Why a file has no facts, and how work on it is stopped.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

namespace canopy {

// The order is that of FILE_STATUSES in src/native/vocabulary.ts.
enum class FileStatus { parsed, unreadable, tooLarge, binary, minified, tooDeep, tooSlow, badQuery, cancelled, failed };

// Thrown to give up one file; the rest of the job goes on.
struct Refusal {
  FileStatus status;
  std::string detail = {};
};

class Cancellation {
 public:
  // `shared` is a word that JavaScript may set from any thread.
  explicit Cancellation(const std::atomic<int32_t>* shared = nullptr) : shared_(shared) {}
  void request() { requested_ = true; }
  bool requested() const { return requested_ || (shared_ && shared_->load(std::memory_order_relaxed) != 0); }

 private:
  const std::atomic<int32_t>* shared_;
  std::atomic<bool> requested_ = false;
};

// Polled by every long loop over one file.
class Watchdog {
 public:
  Watchdog(const Cancellation& cancellation, std::chrono::milliseconds allowance)
      : cancellation_(cancellation), deadline_(std::chrono::steady_clock::now() + allowance) {}

  bool expired() {
    if (++polls_ % kPollsPerClockRead == 0 && std::chrono::steady_clock::now() > deadline_) late_ = true;
    return late_ || cancellation_.requested();
  }

  void throwIfExpired() {
    if (expired()) throw Refusal{late_ ? FileStatus::tooSlow : FileStatus::cancelled};
  }

 private:
  static constexpr uint32_t kPollsPerClockRead = 64;
  const Cancellation& cancellation_;
  std::chrono::steady_clock::time_point deadline_;
  uint32_t polls_ = 0;
  bool late_ = false;
};

}  // namespace canopy
