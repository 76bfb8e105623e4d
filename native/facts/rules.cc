#include "facts/rules.h"

#include <algorithm>

namespace canopy {
namespace {

// Each list is in the order of its enum.
constexpr std::string_view kActionNames[] = {
    "",       "definition", "scope",     "branch",    "wrapper",    "supertype", "return",
    "import", "comment",    "doc",       "decorator", "section",    "ignore",    "condition",
    "narrow", "outer",      "qualifier", "inject",    "expression", "pattern",   "guard",
};
constexpr std::string_view kRoleNames[] = {
    "",       "",       "name",     "value",        "type",   "returns", "owner", "body",
    "object", "callee", "argument", "typeArgument", "source", "path",    "item",  "inner",
    "then",   "else",   "after",    "rest",         "tested", "and",     "or",    "not",
};
constexpr std::string_view kPlacementNames[] = {"current", "outer", "function", "type", "file", "existing", "global"};

constexpr std::pair<std::string_view, std::string Rule::*> kTextSettings[] = {
    {"name", &Rule::name},     {"path", &Rule::path},   {"form", &Rule::form},   {"type", &Rule::type},
    {"unwrap", &Rule::unwrap}, {"wrap", &Rule::wrap},   {"strip", &Rule::strip}, {"prefix", &Rule::prefix},
    {"suffix", &Rule::suffix}, {"level", &Rule::level}, {"trim", &Rule::trim},   {"split", &Rule::split},
};

template <typename Enum>
std::optional<Enum> findName(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (name.empty() || found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

[[noreturn]] void reject(const Rule& rule, const std::string& reason) {
  throw QueryError{"capture", rule.pattern.offset, reason};
}

template <typename Enum>
Enum requireName(const Rule& rule, std::span<const std::string_view> names, const std::string& name) {
  const auto found = findName<Enum>(names, name);
  if (!found) reject(rule, "unknown word \"" + name + "\"");
  return *found;
}

int32_t requireFlag(const Rule& rule, const std::string& name) {
  if (!flagNamed(name)) reject(rule, "unknown flag \"" + name + "\"");
  return flagNamed(name);
}

Rule::Meaning interpretCapture(Rule& rule, const std::string& capture) {
  if (capture.starts_with('_')) return {};
  const size_t dot = capture.find('.');
  const std::string head = capture.substr(0, dot);
  const std::string tail = dot == std::string::npos ? "" : capture.substr(dot + 1);
  if (head == "is") return {Role::none, requireFlag(rule, tail)};
  if (const auto role = findName<Role>(kRoleNames, capture)) return {*role};

  if (rule.action != Action::mark) reject(rule, "a pattern has one leading capture; @" + capture + " is a second");
  rule.action = requireName<Action>(rule, kActionNames, head);
  rule.variety = tail;
  if (rule.action == Action::definition) rule.symbolKind = requireName<SymbolKind>(rule, kSymbolKindNames, tail);
  if (rule.action == Action::expression)
    rule.expressionKind = requireName<ExpressionKind>(rule, kExpressionKindNames, tail);
  if (rule.action == Action::section) requireFlag(rule, tail);
  return {Role::subject};
}

void interpretSetting(Rule& rule, const std::string& key, const std::string& value) {
  if (key == "scope") {
    rule.placement = requireName<Placement>(rule, kPlacementNames, value);
  } else if (key == "kind") {
    rule.symbolKind = requireName<SymbolKind>(rule, kSymbolKindNames, value);
  } else {
    const auto setting = std::ranges::find_if(kTextSettings, [&](const auto& known) { return known.first == key; });
    if (setting == std::end(kTextSettings)) reject(rule, "unknown setting \"" + key + "\"");
    rule.*setting->second = value;
  }
}

Rule interpret(Pattern pattern) {
  Rule rule;
  rule.pattern = std::move(pattern);
  for (const std::string& capture : rule.pattern.captureNames) rule.meanings.push_back(interpretCapture(rule, capture));
  for (const auto& [key, value] : rule.pattern.settings) interpretSetting(rule, key, value);
  const auto leads = [&](uint16_t capture) { return rule.meanings[capture].role == Role::subject; };
  if (rule.action > Action::inject && std::ranges::none_of(rule.pattern.root.captures, leads)) {
    reject(rule, "@expression, @pattern and @guard stand on the pattern's outermost node");
  }
  return rule;
}

}  // namespace

Rules::Rules(const TSLanguage* grammar, std::string_view source)
    : grammar_(grammar), bySymbol_(ts_language_symbol_count(grammar) + 1) {
  for (Pattern& pattern : parsePatterns(grammar, source)) rules_.push_back(interpret(std::move(pattern)));
  for (const Rule& rule : rules_) {
    index(rule, rule.pattern.root);
    injects_ |= rule.action == Action::inject;
  }
}

void Rules::index(const Rule& rule, const Step& root) {
  if (root.test == Step::Test::oneOfChildren) {
    for (const Step& choice : root.children) index(rule, choice);
    return;
  }
  if (root.test != Step::Test::symbol) reject(rule, "a pattern starts with a node type, not a wildcard");
  ForSymbol& entry = bySymbol_[std::min<size_t>(root.symbol, bySymbol_.size() - 1)];
  auto& list = rule.action < Action::inject ? entry.eager : entry.onDemand[indexOf(rule.action)];
  if (list.empty() || list.back() != &rule) list.push_back(&rule);
  entry.mayBeReference |= isReference(rule.expressionKind);
}

}  // namespace canopy
