#include "search/code_search.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "search/line_blocks.h"
#include "search/needle.h"
#include "search/tree_cache.h"
#include "syntax/source_text.h"

namespace canopy {
namespace {

constexpr size_t kMaxTextBytes = 4096;
constexpr size_t kMaxVariableBytes = 500;

size_t lineAt(const SourceText& source, size_t offset) {
  return std::ranges::upper_bound(source.lineStarts(), static_cast<int32_t>(offset)) - source.lineStarts().begin();
}

int32_t columnAt(const SourceText& source, size_t offset) { return source.columnAt(static_cast<uint32_t>(offset)); }

std::string jsonStartOf(std::string_view text, size_t maxBytes) {
  if (text.size() <= maxBytes) return jsonString(text);
  return jsonString(absl::StrCat(text.substr(0, characterStart(text, maxBytes)), "\xE2\x80\xA6"));
}

bool isWordByte(std::string_view text, size_t at) {
  return at < text.size() && (absl::ascii_isalnum(text[at]) || text[at] == '_');
}

// Code that joins the embedded pieces is not in the file, and has no width.
bool holdsGlue(const Nodes& nodes, NodeId node) {
  return std::any_of(nodes.begin() + node, nodes.begin() + nodes[node].after,
                     [](const Node& each) { return each.start == each.end; });
}

class CodeSearch : public FileSearch {
 public:
  CodeSearch(CodePattern pattern, uint64_t wanted) : FileSearch(wanted), pattern_(std::move(pattern)) {
    for (const Literal& literal : pattern_.literals) needles_.emplace_back(literal.text);
  }

 private:
  void search(const std::string& path, const Cancellation& cancellation, Findings& findings) const override {
    if (!holdsLiterals(path, cancellation)) return;
    const SourceText source = SourceText::read(path, pattern_.maxFileSize);
    Watchdog watchdog(cancellation, Watchdog::allowanceFor(source.text()));
    const auto treeOf = [&](std::string_view text) {
      return TreeCache::shared().treeOf(path, pattern_.grammar, text, number_, watchdog);
    };
    if (!pattern_.host) return match(treeOf(source.text())->nodes, source, watchdog, findings);
    const EmbeddedCode code = pattern_.host->codeIn(source, watchdog);
    if (code.guest == pattern_.guest) match(code.inHost(treeOf(code.text())->nodes), source, watchdog, findings);
  }

  void match(const Nodes& nodes, const SourceText& source, Watchdog& watchdog, Findings& findings) const {
    const auto error = std::ranges::find_if(nodes, [](const Node& node) { return node.error; });
    if (error != nodes.end()) findings.noteSyntaxError(lineAt(source, error->start));

    std::vector<CodeMatcher> matchers;
    for (const auto& goals : pattern_.readings) matchers.emplace_back(goals, nodes, source.text(), watchdog);
    for (NodeId node = 1; node < nodes.size(); node++) {
      for (size_t reading = 0; reading < matchers.size(); reading++) {
        if (!matchers[reading].matchesAt(node) || (pattern_.host && holdsGlue(nodes, node))) continue;
        watchdog.throwIfExpired();
        if (findings.count())
          findings.keep(describe(pattern_.readings[reading], matchers[reading], source, node, nodes));
        break;
      }
    }
  }

  bool holdsLiterals(const std::string& path, const Cancellation& cancellation) const {
    LineBlocks blocks(path, true);
    size_t found = 0;
    while (found < needles_.size() && !blocks.atEnd()) {
      if (cancellation.requested()) throw Refusal{FileStatus::cancelled};
      const std::string_view block = blocks.next();
      for (size_t at = 0; found < needles_.size() && (at = needles_[found].findIn(block, at)) != block.npos;) {
        const auto& [text, isWord] = pattern_.literals[found];
        const bool isInWord = isWordByte(block, at - 1) || isWordByte(block, at + text.size());
        const bool isThere = block.substr(at).starts_with(text) && !(isWord && isInWord);
        at += isThere ? text.size() : 1;
        found += isThere;
      }
    }
    return found == needles_.size();
  }

  static std::string describe(const std::vector<Goal>& goals, const CodeMatcher& matcher, const SourceText& source,
                              NodeId node, const Nodes& nodes) {
    // Some grammars count the line break as part of a comment or directive.
    const std::string_view text = absl::StripTrailingAsciiWhitespace(matcher.textOfGoal(0));
    const size_t start = nodes[node].start;
    const size_t end = start + text.size();
    std::string variables;
    for (uint32_t goal = 0; goal < goals.size(); goal++) {
      if (goals[goal].binder != static_cast<int>(goal)) continue;
      absl::StrAppend(&variables, variables.empty() ? "" : ",", jsonString(goals[goal].text), ":",
                      jsonStartOf(matcher.textOfGoal(goal), kMaxVariableBytes));
    }
    return absl::StrCat(R"("line":)", lineAt(source, start), R"(,"column":)", columnAt(source, start), R"(,"endLine":)",
                        lineAt(source, end), R"(,"endColumn":)", columnAt(source, end), R"(,"text":)",
                        jsonStartOf(text, kMaxTextBytes), text.size() > kMaxTextBytes ? R"(,"textCut":true)" : "",
                        R"(,"variables":{)", variables, "}");
  }

  static inline std::atomic<uint64_t> started_ = 0;
  const uint64_t number_ = started_++;
  const CodePattern pattern_;
  // By literal.
  std::vector<Needle> needles_;
};

}  // namespace

std::shared_ptr<FileSearch> makeCodeSearch(CodePattern pattern, uint64_t wanted) {
  return std::make_shared<CodeSearch>(std::move(pattern), wanted);
}

}  // namespace canopy
