// The metadata of many files at once, several times faster than asking Node for each.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace canopy {

// Four doubles, as src/index/stamps.ts reads them. Times are in milliseconds. All are zero for a missing file.
struct FileStamp {
  // A hash of the file's identity, size and full-precision times, in 53 bits.
  double fingerprint;
  double size;
  double modified;
  double changed;
};

// `paths` holds one path for each stamp, relative to `root` and each ending in NUL. Links are not followed.
void takeStamps(const std::string& root, std::string_view paths, std::span<FileStamp> stamps);

}  // namespace canopy
