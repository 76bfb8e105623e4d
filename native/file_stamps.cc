#include "file_stamps.h"

#include <algorithm>
#include <cstdint>
#include <future>
#include <thread>
#include <vector>

#ifdef _WIN32
#include <windows.h>

#include <filesystem>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace canopy {
namespace {

// Fewer are done sooner than a thread starts.
constexpr size_t kFilesPerThread = 1000;
constexpr size_t kMaxThreads = 8;

FileStamp stampOf(uint64_t identity, uint64_t size, int64_t modifiedNs, int64_t changedNs) {
  uint64_t hash = 0;
  for (const uint64_t part : {identity, size, static_cast<uint64_t>(modifiedNs), static_cast<uint64_t>(changedNs)}) {
    hash = (hash ^ part) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  }
  return {static_cast<double>(hash >> 11 | 1), static_cast<double>(size), modifiedNs / 1e6, changedNs / 1e6};
}

#ifdef _WIN32

class Folder {
 public:
  explicit Folder(const std::string& root) : root_(std::u8string(root.begin(), root.end())) {}

  FileStamp stamp(const char* path) const {
    const HANDLE file = CreateFileW((root_ / reinterpret_cast<const char8_t*>(path)).c_str(), FILE_READ_ATTRIBUTES,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
    if (file == INVALID_HANDLE_VALUE) return {};
    FILE_BASIC_INFO times;
    LARGE_INTEGER size;
    const bool found =
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof(times)) && GetFileSizeEx(file, &size);
    CloseHandle(file);
    static constexpr int64_t kTicksBefore1970 = 116444736000000000;
    const auto nanoseconds = [](LARGE_INTEGER ticks) {
      return (std::max(ticks.QuadPart, kTicksBefore1970) - kTicksBefore1970) * 100;
    };
    if (!found) return {};
    return stampOf(times.CreationTime.QuadPart, size.QuadPart, nanoseconds(times.LastWriteTime),
                   nanoseconds(times.ChangeTime));
  }

 private:
  std::filesystem::path root_;
};

#else

class Folder {
 public:
  explicit Folder(const std::string& root) : descriptor_(open(root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}
  ~Folder() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  FileStamp stamp(const char* path) const {
    struct stat status;
    if (fstatat(descriptor_, path, &status, AT_SYMLINK_NOFOLLOW) != 0) return {};
    const auto nanoseconds = [](const timespec& time) {
      return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1000000000 + time.tv_nsec);
    };
#ifdef __APPLE__
    return stampOf(status.st_ino, status.st_size, nanoseconds(status.st_mtimespec), nanoseconds(status.st_ctimespec));
#else
    return stampOf(status.st_ino, status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim));
#endif
  }

 private:
  int descriptor_;
};

#endif

}  // namespace

void takeStamps(const std::string& root, std::string_view paths, std::span<FileStamp> stamps) {
  std::vector<const char*> starts;
  for (size_t at = 0, end; starts.size() < stamps.size() && (end = paths.find('\0', at)) != paths.npos; at = end + 1) {
    starts.push_back(paths.data() + at);
  }
  const size_t shares = std::clamp<size_t>(
      std::min<size_t>(starts.size() / kFilesPerThread, std::thread::hardware_concurrency()), 1, kMaxThreads);
  const auto stampShare = [&](size_t share) {
    const Folder folder(root);
    for (size_t at = starts.size() * share / shares; at < starts.size() * (share + 1) / shares; at++)
      stamps[at] = folder.stamp(starts[at]);
  };
  // With both policies, a share runs on this thread if no other can be started.
  std::vector<std::future<void>> others;
  for (size_t share = 1; share < shares; share++)
    others.push_back(std::async(std::launch::async | std::launch::deferred, stampShare, share));
  stampShare(0);
  for (auto& other : others) other.get();
}

}  // namespace canopy
