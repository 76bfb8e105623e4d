#include "query/pattern.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "absl/cleanup/cleanup.h"

namespace canopy {
namespace {

constexpr int kMaxDepth = 100;

class PatternParser {
 public:
  PatternParser(const TSLanguage* grammar, std::string_view source) : grammar_(grammar), source_(source) {}

  std::vector<Pattern> parseAll() {
    std::vector<Pattern> patterns;
    while (peek() != '\0') {
      pattern_ = &patterns.emplace_back();
      pattern_->offset = offset_;
      pattern_->root = step();
    }
    return patterns;
  }

 private:
  [[noreturn]] void fail(const char* kind, std::string_view detail = {}) const {
    throw QueryError{kind, offset_, std::string(detail)};
  }

  char peek() {
    for (; offset_ < source_.size(); offset_++) {
      if (source_[offset_] == ';') {
        while (offset_ + 1 < source_.size() && source_[offset_ + 1] != '\n') offset_++;
      } else if (!std::isspace(static_cast<unsigned char>(source_[offset_]))) {
        return source_[offset_];
      }
    }
    return '\0';
  }

  bool accept(char wanted) {
    if (peek() != wanted) return false;
    offset_++;
    return true;
  }

  bool atPredicate() { return peek() == '(' && source_.substr(offset_).starts_with("(#"); }

  std::string word() {
    peek();
    const size_t end = std::min(source_.find_first_of(" \t\r\n()[]\":@;", offset_), source_.size());
    if (end == offset_) fail("syntax");
    std::string text(source_.substr(offset_, end - offset_));
    offset_ = static_cast<uint32_t>(end);
    return text;
  }

  std::string quoted() {
    std::string text;
    for (offset_++; offset_ < source_.size() && source_[offset_] != '"'; offset_++) {
      const bool escaped = source_[offset_] == '\\' && offset_ + 1 < source_.size();
      const char character = source_[offset_ += escaped];
      text += escaped && character == 'n' ? '\n' : character;
    }
    if (offset_ >= source_.size()) fail("syntax");
    offset_++;
    return text;
  }

  TSSymbol symbolNamed(const std::string& name, bool named) const {
    const TSSymbol symbol =
        ts_language_symbol_for_name(grammar_, name.data(), static_cast<uint32_t>(name.size()), named);
    if (!symbol) fail("nodeType", name);
    if (ts_language_symbol_type(grammar_, symbol) == TSSymbolTypeSupertype) fail("structure", name + " is a supertype");
    return symbol;
  }

  TSFieldId fieldNamed(const std::string& name) const {
    const TSFieldId field = ts_language_field_id_for_name(grammar_, name.data(), static_cast<uint32_t>(name.size()));
    if (!field) fail("field", name);
    return field;
  }

  uint16_t captureNamed(const std::string& name, bool mayBeNew) {
    auto& names = pattern_->captureNames;
    const auto index = static_cast<uint16_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size()) {
      if (!mayBeNew) fail("capture", name);
      names.push_back(name);
    }
    return index;
  }

  void predicate() {
    const uint32_t start = offset_;
    offset_ += 2;
    const std::string name = word();
    std::vector<PredicateArgument> arguments;
    while (!accept(')')) {
      if (accept('@')) {
        arguments.push_back({captureNamed(word(), false), {}});
      } else {
        arguments.push_back({PredicateArgument::kText, peek() == '"' ? quoted() : word()});
      }
    }
    if (name != "set!") {
      pattern_->predicates.emplace_back(name, std::move(arguments), start);
    } else if (arguments.size() == 2) {
      pattern_->settings[arguments[0].text] = arguments[1].text;
    } else {
      fail("predicate", "#set! takes a key and a value");
    }
  }

  Step node() {
    Step result;
    const std::string name = word();
    result.test = name == "_" ? Step::Test::anyNamed : Step::Test::symbol;
    if (name != "_") result.symbol = symbolNamed(name, true);
    while (!accept(')')) {
      if (atPredicate()) {
        predicate();
      } else if (accept('!')) {
        result.absentFields.push_back(fieldNamed(word()));
      } else if (accept('.')) {
        result.endsWithLastChild = true;
      } else {
        result.children.push_back(step());
        result.children.back().followsDirectly = std::exchange(result.endsWithLastChild, false);
      }
    }
    return result;
  }

  // One step in parentheses of its own, with its predicates.
  Step group() {
    Step result = step();
    while (atPredicate()) predicate();
    if (!accept(')')) fail("structure", "a group of siblings needs its parent node");
    return result;
  }

  Step atom() {
    if (++depth_ > kMaxDepth) fail("limit", "it is nested too deeply");
    const absl::Cleanup leave = [this] { depth_--; };
    if (accept('(')) return std::string_view("([\"").find(peek()) == std::string_view::npos ? node() : group();
    Step result;
    if (accept('[')) {
      result.test = Step::Test::oneOfChildren;
      while (!accept(']')) result.children.push_back(step());
    } else if (peek() == '"') {
      result.test = Step::Test::symbol;
      result.symbol = symbolNamed(quoted(), false);
    } else if (const std::string name = word(); name != "_") {
      if (!accept(':')) fail("syntax");
      const TSFieldId field = fieldNamed(name);
      result = atom();
      result.field = field;
    }
    return result;
  }

  Step step() {
    Step result = atom();
    if (accept('?')) result.count = Step::Count::optional;
    if (accept('*')) result.count = Step::Count::any;
    if (accept('+')) result.count = Step::Count::some;
    while (accept('@')) result.captures.push_back(captureNamed(word(), true));
    return result;
  }

  const TSLanguage* grammar_;
  std::string_view source_;
  uint32_t offset_ = 0;
  int depth_ = 0;
  Pattern* pattern_ = nullptr;
};

}  // namespace

std::vector<Pattern> parsePatterns(const TSLanguage* grammar, std::string_view source) {
  return PatternParser(grammar, source).parseAll();
}

}  // namespace canopy
