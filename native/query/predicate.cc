#include "query/predicate.h"

#include <algorithm>

#include "re2/re2.h"

namespace canopy {
namespace {

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

struct Regex::Compiled : RE2 {
  using RE2::RE2;
};

Regex::Regex(const std::string& pattern, uint32_t offset)
    : compiled_(std::make_shared<const Compiled>(pattern, RE2::Options(RE2::Quiet))) {
  if (!compiled_->ok()) throw QueryError{"predicate", offset, "bad regular expression: " + compiled_->error()};
}

bool Regex::isFoundIn(std::string_view text) const { return RE2::PartialMatch(text, *compiled_); }

Predicate::Predicate(std::string_view name, std::vector<PredicateArgument> arguments, uint32_t offset)
    : arguments_(std::move(arguments)) {
  const auto reject = [&](std::string_view reason) {
    throw QueryError{"predicate", offset, "#" + std::string(name) + " " + std::string(reason)};
  };
  std::string_view test = name;
  oneIsEnough_ = test != "any-of?" && consume(test, "any-");
  negated_ = consume(test, "not-");
  if (test != "eq?" && test != "match?" && (test != "any-of?" || oneIsEnough_)) {
    reject("is not a known predicate; use #eq?, #match?, #any-of? or their #not- forms");
  }

  const auto isText = [](const PredicateArgument& argument) { return argument.capture == PredicateArgument::kText; };
  if (arguments_.size() < 2 || isText(arguments_[0])) reject("takes a capture and then what to compare it with");
  if (test != "any-of?" && arguments_.size() > 2) reject("takes exactly two arguments");
  if (test != "eq?" && !std::all_of(arguments_.begin() + 1, arguments_.end(), isText))
    reject("compares with strings only");
  if (test == "match?") regex_.emplace_back(arguments_[1].text, offset);
}

bool Predicate::accepts(std::string_view text, std::string_view otherCapture) const {
  if (!regex_.empty()) return regex_[0].isFoundIn(text);
  if (arguments_[1].capture != PredicateArgument::kText) return text == otherCapture;
  return std::any_of(arguments_.begin() + 1, arguments_.end(), [&](const auto& choice) { return choice.text == text; });
}

}  // namespace canopy
