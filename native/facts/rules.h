// A facts.scm, compiled: what each pattern does, indexed by the node type at its root.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "facts/vocabulary.h"
#include "query/pattern.h"

namespace canopy {

// Named by a pattern's leading capture. A pattern without one only marks nodes with flags.
enum class Action : uint8_t {
  mark,
  definition,
  scope,
  branch,
  wrapper,
  supertype,
  return_,
  import,
  comment,
  doc,
  decorator,
  section,
  ignore,
  condition,
  narrow,
  outer,
  qualifier,
  // These are tried only at a node that something asks about.
  inject,
  expression,
  pattern,
  guard,
};

enum class Role : uint8_t {
  none,
  subject,
  name,
  value,
  type,
  returns,
  owner,
  body,
  object,
  callee,
  argument,
  typeArgument,
  source,
  path,
  item,
  inner,
  then,
  else_,
  after,
  rest,
  tested,
  and_,
  or_,
  not_,
};

enum class Placement : uint8_t { current, outer, function, type, file, existing, global };

struct Rule {
  struct Meaning {
    Role role = Role::none;
    int32_t flags = 0;
  };

  Pattern pattern;
  // Indexed like Pattern::captureNames.
  std::vector<Meaning> meanings;
  Action action = Action::mark;
  // What follows the dot in the leading capture.
  std::string variety;
  std::optional<SymbolKind> symbolKind;
  ExpressionKind expressionKind = ExpressionKind::unknown;
  Placement placement = Placement::current;
  std::string name, form, path, type, unwrap, wrap, strip, prefix, suffix, level, trim, split;
};

class Rules {
 public:
  using List = std::span<const Rule* const>;

  // Throws a QueryError.
  Rules(const TSLanguage* grammar, std::string_view source);
  Rules(const Rules&) = delete;

  const TSLanguage* grammar() const { return grammar_; }
  bool injects() const { return injects_; }
  // In the order of the file.
  List eagerAt(const Node& node) const { return at(node).eager; }
  List onDemandAt(const Node& node, Action action) const { return at(node).onDemand[indexOf(action)]; }
  bool mayBeReference(const Node& node) const { return at(node).mayBeReference; }

 private:
  struct ForSymbol {
    std::vector<const Rule*> eager;
    std::vector<const Rule*> onDemand[4];
    bool mayBeReference = false;
  };

  static size_t indexOf(Action action) { return static_cast<size_t>(action) - static_cast<size_t>(Action::inject); }
  const ForSymbol& at(const Node& node) const { return bySymbol_[std::min<size_t>(node.symbol, bySymbol_.size() - 1)]; }
  void index(const Rule& rule, const Step& root);

  const TSLanguage* grammar_;
  std::vector<Rule> rules_;
  // The last entry serves ERROR nodes.
  std::vector<ForSymbol> bySymbol_;
  bool injects_ = false;
};

}  // namespace canopy
