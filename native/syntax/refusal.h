// Why a file has no facts, and how work on it is stopped.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <string>
#include <string_view>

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
      : cancellation_(cancellation), nextLook_(wallTime() + allowance), deadline_(threadTime() + allowance) {}

  // Some fifty times what real source needs, so that only runaway error recovery or a runaway query is stopped.
  static std::chrono::milliseconds allowanceFor(std::string_view text) {
    return std::chrono::milliseconds(5000 + text.size() / 200);
  }

  bool expired() {
    if (++polls_ % kPollsPerClockRead == 0 && wallTime() > nextLook_) {
      const Time left = deadline_ - threadTime();
      late_ = left.count() <= 0;
      nextLook_ = wallTime() + left;
    }
    return late_ || cancellation_.requested();
  }

  void throwIfExpired() {
    if (expired()) throw Refusal{late_ ? FileStatus::tooSlow : FileStatus::cancelled};
  }

 private:
  using Time = std::chrono::nanoseconds;

  static Time wallTime() { return std::chrono::steady_clock::now().time_since_epoch(); }

  // A refusal is cached, so it must not come of a busy or sleeping machine. This clock is slower to read.
  static Time threadTime() {
#ifdef _WIN32
    return wallTime();
#else
    timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + Time(time.tv_nsec);
#endif
  }

  static constexpr uint32_t kPollsPerClockRead = 64;
  const Cancellation& cancellation_;
  Time nextLook_;
  const Time deadline_;
  uint32_t polls_ = 0;
  bool late_ = false;
};

}  // namespace canopy
