#include "facts/extractor.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace canopy {
namespace {

constexpr NodeId kNodesPerPoll = 1024;
constexpr size_t kMaxReturnsKept = 8;
constexpr size_t kMaxSignature = 600;

bool anyKind(SymbolKind) { return true; }

}  // namespace

void Extractor::run() {
  matchEagerRules();
  leaders_.sort();
  dropShadowedDefinitions();
  buildScopes();
  collectNarrowings();
  for (const Match& match : matchesOf(Action::outer)) {
    const NodeId name = match.first(Role::subject);
    outerNames_[{states_[name].scope, textAt(name)}] = match.rule->placement;
  }
  for (const Match& match : matchesOf(Action::definition)) {
    watchdog_.throwIfExpired();
    define(match);
  }
  joinExistingVariables();
  raiseGlobals();
  linkToOwners();
  collectReferences();
  applySections();
  nestByLevel();
  finishSymbols();
  hashNames();
}

void Extractor::matchEagerRules() {
  Matcher matcher(nodes_, source_, stack_);
  for (NodeId node = 0; node < nodes_.size(); node++) {
    if (node % kNodesPerPoll == 0) watchdog_.throwIfExpired();
    for (const Rule* rule : rules_.eagerAt(nodes_[node])) {
      matcher.matchAll(rule->pattern, node, [&] { record({rule, &stack_, 0, static_cast<uint32_t>(stack_.size())}); });
    }
  }
}

void Extractor::applyFlags(const Match& match) {
  for (uint32_t at = match.begin; at < match.end; at++) {
    const Capture& capture = (*match.captures)[at];
    states_[capture.node].flags |= match.rule->meanings[capture.name].flags;
  }
}

// Acts at once on what only marks nodes, and keeps the other matches for a later pass.
void Extractor::record(const Match& match) {
  applyFlags(match);
  const Rule& rule = *match.rule;
  match.each(Role::subject, [&](NodeId node) {
    NodeState& state = states_[node];
    switch (rule.action) {
      case Action::scope:
        state.opensScope = true;
        return;
      case Action::branch:
        state.isBranch = true;
        return;
      case Action::ignore:
        if (rule.variety == "shallow")
          state.consumed = true;
        else
          state.ignored = true;
        return;
      case Action::decorator:
        return leaders_.add(nodes_[node], Leaders::Kind::decorator);
      case Action::wrapper:
        match.each(Role::inner, [&](NodeId inner) { states_[inner].wrapper = node; });
        state.opensScope |= rule.variety == "scope";
        return;
      case Action::qualifier:
        return match.each(Role::inner, [&](NodeId inner) {
          for (NodeId part = inner; part < nodes_[inner].after && nodes_[part].start == nodes_[inner].start; part++) {
            states_[part].qualifier = node;
            states_[part].isQualifiedByValue = rule.variety == "value";
          }
        });
      case Action::comment:
        leaders_.add(nodes_[node], rule.variety == "typed" ? Leaders::Kind::typedComment : Leaders::Kind::comment);
        if (rule.variety != "typed") return;
        [[fallthrough]];
      default:
        const auto begin = static_cast<uint32_t>(kept_.size());
        for (const Capture& capture : stack_) {
          if (capture.node == node || rule.meanings[capture.name].role != Role::subject) kept_.push_back(capture);
        }
        matchesOf(rule.action).push_back({&rule, &kept_, begin, static_cast<uint32_t>(kept_.size())});
    }
  });
}

// Of the patterns that define the same thing, the first in the file wins. What is left is in source order.
void Extractor::dropShadowedDefinitions() {
  struct Keyed {
    NodeId node;
    bool isBinding;
    std::string_view name, suffix, form;
    Match match;
    auto identity() const { return std::tie(node, isBinding, name, suffix, form); }
  };
  std::vector<Match>& definitions = matchesOf(Action::definition);
  std::vector<Keyed> keyed;
  for (const Match& match : definitions) {
    const Rule& rule = *match.rule;
    // A declarator is its own @name, and defines one thing whether or not that has a scope.
    if (opensScope(*rule.symbolKind) && match.first(Role::name) != match.first(Role::subject)) {
      keyed.push_back({match.first(Role::subject), false, {}, rule.suffix, {}, match});
    } else {
      const Role naming = match.has(Role::name) ? Role::name : match.has(Role::path) ? Role::path : Role::subject;
      keyed.push_back({match.first(naming), true, rule.name, rule.suffix,
                       rule.form == "also" ? std::string_view(rule.form) : "", match});
    }
  }
  std::ranges::stable_sort(keyed, [](const Keyed& a, const Keyed& b) {
    return std::pair(a.identity(), a.match.rule) < std::pair(b.identity(), b.match.rule);
  });
  definitions.clear();
  for (size_t at = 0; at < keyed.size(); at++) {
    if (at == 0 || keyed[at].identity() != keyed[at - 1].identity()) definitions.push_back(keyed[at].match);
  }
}

void Extractor::buildScopes() {
  std::unordered_map<NodeId, SymbolId> ownerByOpener;
  for (const Match& match : matchesOf(Action::definition)) {
    const NodeId node = match.first(Role::subject);
    if (!opensScope(*match.rule->symbolKind) || states_[node].symbol || node == 0) continue;
    NodeId opener = node;
    for (NodeId outer = states_[node].wrapper; outer != kNoNode && outer < opener; outer = states_[outer].wrapper) {
      if (states_[outer].opensScope && !ownerByOpener.contains(outer)) opener = outer;
    }
    states_[opener].opensScope = true;
    ownerByOpener[opener] = states_[node].symbol = static_cast<SymbolId>(slab_.symbols.size());
    slab_.symbols.push_back({.kind = static_cast<int32_t>(*match.rule->symbolKind)});
    definitionOf_.push_back(&match);
  }
  headings_.resize(slab_.symbols.size());

  slab_.scopes[0].end = static_cast<int32_t>(states_[0].branchEnd = static_cast<uint32_t>(source_.size()));
  for (NodeId node = 1; node < nodes_.size(); node++) {
    NodeState& state = states_[node];
    const NodeState& parent = states_[nodes_[node].parent];
    state.branchEnd = state.isBranch || state.opensScope ? nodes_[node].end : parent.branchEnd;
    state.scope = state.opensScope ? static_cast<ScopeId>(slab_.scopes.size()) : parent.scope;
    if (!state.opensScope) continue;
    const auto found = ownerByOpener.find(node);
    const SymbolId owner = found == ownerByOpener.end() ? 0 : found->second;
    slab_.scopes.push_back({parent.scope, owner, startOf(node), endOf(node)});
    if (!owner) continue;
    slab_.symbols[owner].body = state.scope;
    slab_.symbols[owner].scope = parent.scope;
    slab_.symbols[owner].branchEnd = static_cast<int32_t>(parent.branchEnd);
  }
}

SymbolId Extractor::ownerAround(ScopeId scope, bool (*accepts)(SymbolKind)) const {
  for (; scope; scope = slab_.scopes[scope].parent) {
    const SymbolId owner = slab_.scopes[scope].owner;
    if (owner && accepts(symbolKind(owner))) return owner;
  }
  return 0;
}

// Supertypes, returned values and docstrings belong to the definition that they stand in.
void Extractor::linkToOwners() {
  // A node that is itself a definition stands in the scope around its own.
  const auto scopeAround = [&](NodeId node) {
    return states_[states_[node].symbol ? nodes_[node].parent : node].scope;
  };
  std::map<SymbolId, std::vector<ExpressionId>> supertypes, returned;
  for (const Match& match : matchesOf(Action::supertype)) {
    const NodeId node = match.first(Role::subject);
    const ExpressionId base = match.has(Role::value) ? valueAt(node) : typeAt(node);
    const SymbolId owner = ownerAround(scopeAround(node), [](SymbolKind kind) { return !isCallable(kind); });
    if (owner && base) supertypes[owner].push_back(add(ExpressionKind::supertype, node, match.rule->variety, base));
  }
  for (const auto& [owner, bases] : supertypes) slab_.symbols[owner].supertypes = slab_.addList(bases);

  for (const Match& match : matchesOf(Action::return_)) {
    const NodeId node = match.first(Role::subject);
    const SymbolId owner = ownerAround(scopeAround(node), isCallable);
    if (!owner || returned[owner].size() > kMaxReturnsKept) continue;
    // With a declared result, only a lambda or object that takes its type from that matters.
    if (slab_.symbols[owner].returns && !states_[node].symbol) continue;
    const ExpressionId value = returned[owner].size() < kMaxReturnsKept ? valueAt(node) : 0;
    const bool isStatementBlock = !value && states_[node].opensScope;
    if (!isStatementBlock) returned[owner].push_back(value);
  }
  for (const auto& [owner, values] : returned) {
    if (values.empty()) continue;
    slab_.symbols[owner].value =
        values.size() == 1 ? values[0] : add(ExpressionKind::union_, 0, {}, 0, slab_.addList(values));
  }

  for (const Match& match : matchesOf(Action::doc)) {
    const NodeId node = match.first(Role::subject);
    const SymbolId owner = ownerAround(states_[node].scope, anyKind);
    StringId& doc = owner ? slab_.symbols[owner].doc : slab_.header.doc;
    doc = doc ? slab_.addText(std::string(slab_.string(doc)).append("\n").append(textAt(node)))
              : slab_.addText(textAt(node));
  }
  for (const Match& match : matchesOf(Action::comment)) {
    const NodeId node = match.first(Role::subject);
    if (match.has(Role::source))
      slab_.annotations.push_back({slab_.addText(textAt(node)), startOf(node), states_[node].scope});
  }
  for (const Match& match : matchesOf(Action::import)) {
    match.each(Role::source, [&](NodeId source) { importAt(source, *match.rule); });
  }
}

void Extractor::collectReferences() {
  for (NodeId node = 0; node < nodes_.size(); node = states_[node].ignored ? nodes_[node].after : node + 1) {
    if (node % kNodesPerPoll == 0) watchdog_.throwIfExpired();
    if (rules_.mayBeReference(nodes_[node]) && !states_[node].consumed) expressionAt(node);
  }
}

// A marker such as `private:` holds for the later definitions of its scope.
void Extractor::applySections() {
  if (matchesOf(Action::section).empty()) return;
  std::map<std::pair<ScopeId, int32_t>, int32_t> flagFrom;
  for (const Match& match : matchesOf(Action::section)) {
    const NodeId node = match.first(Role::subject);
    flagFrom.try_emplace({states_[node].scope, startOf(node)}, flagNamed(match.rule->variety));
  }
  for (SymbolRow& symbol : slab_.symbols) {
    auto section = flagFrom.upper_bound({symbol.scope, symbol.nameStart});
    if (section == flagFrom.begin() || (--section)->first.first != symbol.scope) continue;
    if (!(symbol.flags & kVisibility) && !symbol.owner) symbol.flags |= section->second;
  }
}

// A heading holds all that follows it, up to the next one whose level is no deeper.
void Extractor::nestByLevel() {
  const auto levelOf = [&](SymbolId id) -> const std::string& { return definitionOf_[id]->rule->level; };
  const auto endAt = [&](SymbolId id, size_t offset) {
    const auto end = static_cast<int32_t>(source_.find_last_not_of(" \t\r\n", offset - 1) + 1);
    slab_.symbols[id].end = slab_.scopes[slab_.symbols[id].body].end = end;
  };
  std::vector<SymbolId> open;
  for (SymbolId id = 1; id < static_cast<SymbolId>(definitionOf_.size()); id++) {
    if (levelOf(id).empty()) continue;
    SymbolRow& symbol = slab_.symbols[id];
    for (; !open.empty() && levelOf(open.back()) >= levelOf(id); open.pop_back()) endAt(open.back(), symbol.start);
    if (!open.empty()) symbol.scope = slab_.scopes[symbol.body].parent = slab_.symbols[open.back()].body;
    open.push_back(id);
  }
  for (const SymbolId id : open) endAt(id, source_.size());
}

void Extractor::finishSymbols() {
  std::vector<SymbolId> order;
  for (SymbolId id = 1; id < static_cast<SymbolId>(slab_.symbols.size()); id++) {
    SymbolRow& symbol = slab_.symbols[id];
    if (symbol.scope < 0) continue;
    order.push_back(id);
    const SymbolId container = slab_.scopes[symbol.scope].owner;
    const SymbolKind kind = symbolKind(id);
    if (container && hasMembers(symbolKind(container))) {
      if (kind == SymbolKind::function) symbol.kind = static_cast<int32_t>(SymbolKind::method);
      if (kind == SymbolKind::variable) symbol.kind = static_cast<int32_t>(SymbolKind::field);
    } else if (symbol.scope && !symbol.owner && (!container || isCallable(symbolKind(container)))) {
      symbol.flags |= kLocal;
    }

    const bool isShown = (symbol.name && opensScope(kind)) || !ownerAround(symbol.scope, isCallable);
    const Leaders::Lead lead = leaders_.before(symbol.start);
    symbol.start = static_cast<int32_t>(lead.start);
    if (lead.decorated) symbol.flags |= kDecorated;
    if (!symbol.doc && (isShown || lead.docIsTyped)) symbol.doc = slab_.addText(lead.doc);
    const Heading& heading = headings_[id];
    const std::string_view signature = source_.substr(heading.start, heading.end - heading.start);
    if (kind == SymbolKind::parameter && signature.size() <= kMaxSignature) {
      symbol.signature = slab_.intern(signature);
    } else if (isShown && symbol.name) {
      symbol.signature = slab_.addText(signature, kMaxSignature);
    }
  }

  std::ranges::sort(order, {},
                    [&](SymbolId id) { return std::tuple(slab_.symbols[id].scope, slab_.symbols[id].nameStart, id); });
  for (auto first = order.begin(); first != order.end();) {
    const ScopeId scope = slab_.symbols[*first].scope;
    const auto last = std::find_if(first, order.end(), [&](SymbolId id) { return slab_.symbols[id].scope != scope; });
    slab_.scopes[scope].symbols = slab_.addList({first, last});
    first = last;
  }
}

void Extractor::hashNames() {
  // Sets apart the names that only an import or a package clause declares. As in src/index/name-table.ts.
  constexpr uint32_t kBorrowed = 0x5bd1e995;
  enum Use : uint8_t { unused, mentioned, borrowed, declared };
  std::vector<Use> uses(slab_.stringCount());
  for (const ExpressionRow& expression : slab_.expressions) uses[expression.name] = mentioned;
  for (const SymbolRow& symbol : slab_.symbols) {
    const auto kind = static_cast<SymbolKind>(symbol.kind);
    const Use shared = kind == SymbolKind::import || kind == SymbolKind::package ? borrowed : declared;
    uses[symbol.name] = std::max(uses[symbol.name], symbol.scope < 0 || (symbol.flags & kLocal) ? mentioned : shared);
  }
  const auto list = [&](std::string_view name, Use use) {
    slab_.mentionedNames.push_back(hashName(name));
    if (use == declared) slab_.declaredNames.push_back(slab_.mentionedNames.back());
    if (use == borrowed) slab_.declaredNames.push_back(slab_.mentionedNames.back() ^ kBorrowed);
  };
  const bool isCaseless = states_[0].flags & flagNamed("caseless");
  std::map<std::string, Use> folded;
  for (StringId id = 1; id < static_cast<StringId>(uses.size()); id++) {
    if (uses[id] == unused) continue;
    if (isCaseless) {
      std::string lower(slab_.string(id));
      for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
      folded[lower] = std::max(folded[lower], uses[id]);
      if (lower == slab_.string(id)) continue;
    }
    list(slab_.string(id), uses[id]);
  }
  for (const auto& [name, use] : folded) list(name, use);
}

}  // namespace canopy
