#include "search/text_search.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "re2/filtered_re2.h"
#include "search/line_blocks.h"
#include "search/needle.h"

namespace canopy {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr int64_t kMaxProgramBytes = 32 << 20;
constexpr int kShortestNeedle = 2;
// Each needle is a pass over the text; past this the expression alone is as quick.
constexpr size_t kMaxNeedles = 16;
constexpr size_t kMaxAtoms = 200;
// RE2 cannot be interrupted, and at worst takes a step for each byte and instruction. This many are some milliseconds.
constexpr size_t kStepsBetweenPolls = 4 << 20;
constexpr std::chrono::seconds kAllowancePerLine(1);
constexpr size_t kExcerptBytes = 500;

std::string_view longestAsciiRun(std::string_view text) {
  std::string_view longest;
  for (size_t start = 0, at = 0; at <= text.size(); at++) {
    if (at < text.size() && absl::ascii_isascii(text[at])) continue;
    if (at - start > longest.size()) longest = text.substr(start, at - start);
    start = at + 1;
  }
  return longest;
}

// Needles of which every match holds at least one; none if there are no good ones.
std::vector<Needle> needlesFor(re2::FilteredRE2& filter) {
  std::vector<std::string> atoms;
  filter.Compile(&atoms);
  if (atoms.size() > kMaxAtoms) return {};
  std::vector<int> unsought;
  const auto couldMatchUnseen = [&] {
    std::vector<int> potentials;
    filter.AllPotentials(unsought, &potentials);
    return !potentials.empty();
  };
  if (couldMatchUnseen()) return {};

  // RE2 gives atoms in lower case, and a needle folds only ASCII.
  for (std::string& atom : atoms) atom = std::string(longestAsciiRun(atom));
  std::vector<int> shortestFirst(atoms.size());
  std::iota(shortestFirst.begin(), shortestFirst.end(), 0);
  std::ranges::stable_sort(shortestFirst, {}, [&](int atom) { return atoms[atom].size(); });
  std::vector<Needle> needles;
  std::string letters;
  for (const int atom : shortestFirst) {
    unsought.push_back(atom);
    if (!couldMatchUnseen()) continue;
    unsought.pop_back();
    if (atoms[atom].size() < kShortestNeedle || needles.size() == kMaxNeedles) return {};
    needles.emplace_back(atoms[atom]);
    letters += atoms[atom];
  }
  // The long s and the kelvin sign are the only other characters whose lower case is ASCII.
  if (letters.find('s') != kNowhere) needles.emplace_back("\xC5\xBF");
  if (letters.find('k') != kNowhere) needles.emplace_back("\xE2\x84\xAA");
  return needles;
}

size_t startOfLine(std::string_view text, size_t offset) { return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1; }
size_t endOfLine(std::string_view text, size_t offset) { return std::min(text.find('\n', offset), text.size()); }

class TextSearch : public FileSearch {
 public:
  TextSearch(const TextPattern& pattern, uint64_t wanted)
      : FileSearch(wanted), keepsCarriageReturns_(pattern.keepsCarriageReturns) {
    RE2::Options options(RE2::Quiet);
    options.set_case_sensitive(!pattern.ignoreCase);
    options.set_never_nl(true);
    options.set_never_capture(true);
    options.set_max_mem(kMaxProgramBytes);
    int id = 0;
    if (filter_.Add("(?m)" + pattern.expression, options, &id) != RE2::NoError) {
      throw std::invalid_argument(RE2(pattern.expression, options).error());
    }
    regex_ = &filter_.GetRE2(id);
    needles_ = needlesFor(filter_);
    window_ = std::max<size_t>(kStepsBetweenPolls / regex_->ProgramSize(), 1024);
    // These hold only at the ends of what RE2 is given.
    goesByLine_ = pattern.expression.find("\\A") != kNowhere || pattern.expression.find("\\z") != kNowhere;
  }

 private:
  void search(const std::string& path, const Cancellation& cancellation, Findings& findings) const override {
    LineBlocks blocks(path, keepsCarriageReturns_);
    size_t line = 1;
    for (std::string_view block = blocks.next(); !block.empty(); block = blocks.next()) {
      size_t counted = 0;
      const auto countLinesTo = [&](size_t offset) {
        line += std::count(block.begin() + counted, block.begin() + offset, '\n');
        counted = offset;
      };
      const std::string_view lines = block.substr(0, block.size() - block.ends_with('\n'));
      eachMatchingLine(lines, cancellation, [&](size_t start, size_t end) {
        if (!findings.count()) return;
        countLinesTo(start);
        findings.keep(describe(line, lines.substr(start, end - start)));
      });
      if (!blocks.atEnd()) countLinesTo(block.size());
    }
  }

  template <typename Visit>
  void eachMatchingLine(std::string_view text, const Cancellation& cancellation, const Visit& visit) const {
    size_t places[kMaxNeedles + 2];
    for (size_t index = 0; index < needles_.size(); index++) places[index] = needles_[index].findIn(text, 0);
    const auto nextNeedle = [&](size_t from) {
      for (size_t index = 0; index < needles_.size(); index++) {
        if (places[index] < from) places[index] = needles_[index].findIn(text, from);
      }
      return *std::min_element(places, places + needles_.size());
    };

    for (size_t from = 0; from <= text.size();) {
      if (cancellation.requested()) throw Refusal{FileStatus::cancelled};
      size_t place = needles_.empty() ? from : nextNeedle(from);
      if (place == kNowhere) return;
      size_t end = endOfLine(text, place);
      bool isMatch;
      if (needles_.empty() && !goesByLine_ && end - from < window_) {
        // Many lines in one call, which costs less than a call for each.
        end = from + window_ >= text.size() ? text.size() : text.rfind('\n', from + window_);
        std::string_view match;
        isMatch = regex_->Match(text, from, end, RE2::UNANCHORED, &match, 1);
        if (isMatch) end = endOfLine(text, place = match.data() - text.data());
      } else {
        const size_t start = startOfLine(text, place);
        isMatch = isFoundIn(text.substr(start, end - start), cancellation);
      }
      if (isMatch) visit(startOfLine(text, place), end);
      from = end + 1;
    }
  }

  // A long line is tried in pieces first. That can be interrupted, and shows whether the whole is affordable.
  bool isFoundIn(std::string_view line, const Cancellation& cancellation) const {
    if (line.size() > window_) {
      const auto deadline = std::chrono::steady_clock::now() + kAllowancePerLine;
      for (size_t from = 0; from < line.size(); from += window_) {
        if (regex_->Match(line, from, std::min(from + window_, line.size()), RE2::UNANCHORED, nullptr, 0)) return true;
        if (cancellation.requested()) throw Refusal{FileStatus::cancelled};
        if (std::chrono::steady_clock::now() > deadline) throw Refusal{FileStatus::tooSlow};
      }
    }
    return regex_->Match(line, 0, line.size(), RE2::UNANCHORED, nullptr, 0);
  }

  // Where a match starts in a line that has one; 0 if it is longer than a window.
  size_t placeIn(std::string_view line) const {
    std::string_view match;
    for (size_t from = 0; from < line.size(); from += window_) {
      const size_t end = std::min(from + window_ + kExcerptBytes, line.size());
      if (regex_->Match(line, from, end, RE2::UNANCHORED, &match, 1)) return match.data() - line.data();
    }
    return 0;
  }

  std::string describe(size_t number, std::string_view line) const {
    if (line.size() <= kExcerptBytes) return absl::StrCat(R"("line":)", number, R"(,"text":)", jsonString(line));
    const size_t place = placeIn(line);
    const size_t lead = std::min(place, kExcerptBytes / 3);
    const size_t from = characterStart(line, std::min(place - lead, line.size() - kExcerptBytes));
    const size_t to = characterStart(line, from + kExcerptBytes);
    const auto mark = [](bool isCut) { return isCut ? "\xE2\x80\xA6" : ""; };
    const std::string excerpt = absl::StrCat(mark(from > 0), line.substr(from, to - from), mark(to < line.size()));
    return absl::StrCat(R"("line":)", number, R"(,"textCut":true,"text":)", jsonString(excerpt));
  }

  const bool keepsCarriageReturns_;
  re2::FilteredRE2 filter_{kShortestNeedle};
  const RE2* regex_;
  std::vector<Needle> needles_;
  // The most bytes to give RE2 at once.
  size_t window_;
  bool goesByLine_;
};

}  // namespace

std::shared_ptr<FileSearch> makeTextSearch(const TextPattern& pattern, uint64_t wanted) {
  return std::make_shared<TextSearch>(pattern, wanted);
}

}  // namespace canopy
