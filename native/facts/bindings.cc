// Definitions: from a @definition match, down through @pattern rules, to each name that it binds.
#include <algorithm>
#include <unordered_set>

#include "facts/extractor.h"

namespace canopy {
namespace {

SymbolKind kindOf(const SymbolRow& row) { return static_cast<SymbolKind>(row.kind); }
void setKind(SymbolRow& row, SymbolKind kind) { row.kind = static_cast<int32_t>(kind); }
bool isVariable(SymbolKind kind) { return kind >= SymbolKind::variable && kind <= SymbolKind::field; }

uint64_t key(ScopeId scope, StringId name) { return static_cast<uint64_t>(scope) << 32 | static_cast<uint32_t>(name); }

bool applies(const OnDemandMatch& pattern, const SymbolRow& row) {
  if (!pattern) return false;
  return pattern->rule->variety != "variable" || kindOf(row) == SymbolKind::variable ||
         kindOf(row) == SymbolKind::parameter;
}

// Where nothing closes a node, a grammar may count the blank lines and comments that follow it. Of those comments, only
// the ones that trail its code or are indented within it are its own.
int32_t endOfCode(const Nodes& nodes, std::string_view source, NodeId node) {
  const auto textEndBefore = [&](size_t offset) { return source.substr(0, offset).find_last_not_of(" \t\r\n") + 1; };
  const auto lineStart = [&](size_t offset) { return source.substr(0, offset).rfind('\n') + 1; };
  const auto standsApart = [&](const Node& comment) {
    const size_t line = lineStart(comment.start), firstLine = lineStart(nodes[node].start);
    return textEndBefore(comment.start) <= line &&
           comment.start - line <= source.find_first_not_of(" \t", firstLine) - firstLine;
  };
  size_t end = textEndBefore(nodes[node].end);
  for (NodeId last = nodes[node].after - 1; last > node; last--) {
    // A comment may have its marks as children.
    if (nodes[last].parent > node && nodes[nodes[last].parent].extra) last = nodes[last].parent;
    if (!nodes[last].extra || nodes[last].end < end || !standsApart(nodes[last])) break;
    end = textEndBefore(nodes[last].start);
  }
  return static_cast<int32_t>(std::max<size_t>(end, nodes[node].start));
}

}  // namespace

void Extractor::define(const Match& match) {
  const NodeId node = match.first(Role::subject);
  const bool hasScope = opensScope(*match.rule->symbolKind);
  Binding binding = {.row = {}, .rule = match.rule, .node = node, .bodyNode = match.first(Role::body)};
  SymbolRow& row = binding.row;
  // Only the first definition at a node owns its scope; `attr_accessor :x` makes two.
  if (definitionOf_[states_[node].symbol] == &match) {
    row = slab_.symbols[binding.existing = states_[node].symbol];
    if (row.end) return;  // A variable has adopted it.
  } else {
    row.scope = hasScope ? states_[nodes_[node].parent].scope : states_[node].scope;
    row.branchEnd = static_cast<int32_t>(states_[node].branchEnd);
  }
  row.scope = place(row.scope, match.rule->placement);
  row.flags = states_[node].flags;
  NodeId outer = node;
  for (; states_[outer].wrapper < outer; outer = states_[outer].wrapper)
    row.flags |= states_[states_[outer].wrapper].flags;
  row.start = startOf(outer);
  row.end = endOfCode(nodes_, source_, outer);
  row.nameStart = row.visibleFrom = startOf(node);
  if (binding.existing) {
    slab_.symbols[binding.existing] = row;
    headings_[binding.existing] = headingOf(binding);
  }
  applyRule(match, binding);
}

// What a @definition and a @pattern have in common: each may refine the value and type, and hands them to its names.
void Extractor::applyRule(const Match& match, Binding binding) {
  const Descent descent(depth_);
  if (descent.tooDeep()) return;
  const Rule& rule = *match.rule;
  const NodeId node = match.first(Role::subject);
  SymbolRow& row = binding.row;
  row.flags |= states_[node].flags;
  if (rule.symbolKind) setKind(row, *rule.symbolKind);
  if (!rule.form.empty()) row.form = slab_.intern(rule.form);
  if (match.has(Role::type)) row.type = typeAt(match.first(Role::type));
  if (match.has(Role::returns)) row.returns = typeAt(match.first(Role::returns));
  if (match.has(Role::owner)) row.owner = expressionAt(match.first(Role::owner));
  if (match.has(Role::source)) row.value = importAt(match.first(Role::source), rule);
  if (const NodeId value = match.first(Role::value); value != kNoNode) {
    row.visibleFrom = std::max(row.visibleFrom, endOf(value));
    // A default inside a pattern yields to the value that is taken apart.
    if (rule.action == Action::definition || !row.value) row.value = valueAt(value);
  }
  if (!rule.wrap.empty()) {
    ExpressionId& wrapped = row.returns && !row.type ? row.returns : row.type;
    wrapped = add(ExpressionKind::literal, node, rule.wrap, 0, listOf(wrapped));
    markAsType(wrapped);
  }
  if (!rule.unwrap.empty()) {
    takeApart(binding);
    // A key, such as the variant in a pattern, says something even of an unknown value.
    const ListId keys = operandsOf(match, Role::argument, Role::typeArgument);
    if (row.value || keys) row.value = add(ExpressionKind::unwrap, node, rule.unwrap, row.value, keys);
  }

  if (!rule.path.empty()) row.value = add(ExpressionKind::member, node, rule.path, row.value);
  NodeId lastName = kNoNode;
  const bool isImport = kindOf(row) == SymbolKind::import || kindOf(row) == SymbolKind::wildcard;
  match.each(Role::path, [&](NodeId path) {
    takeApart(binding);
    if (row.value || isImport || kindOf(row) == SymbolKind::alias) {
      row.value = followPath(path, row.value, isImport ? kImported : 0, lastName);
    } else {
      lastName = path;
    }
  });

  int names = 0;
  match.each(Role::name, [&](NodeId) { names++; });
  if (match.has(Role::item) || (names > 1 && rule.action == Action::pattern)) takeApart(binding);
  if (isImport && match.has(Role::item)) return match.each(Role::item, [&](NodeId item) { importItem(item, binding); });
  int position = 0;
  match.each(Role::item, [&](NodeId item) {
    Binding part = binding;
    const ExpressionId index = add(ExpressionKind::literal, item, {}, slab_.intern(std::to_string(position++)));
    part.row.value = unwrapped(row.value, "item", item, listOf(index));
    if (nodes_[item].named) bindNode(item, part);
    // A comma among the items keeps count of the holes in `[, , third]`.
    if (!nodes_[item].named && nodes_[item - 1].named) position--;
  });

  if (!rule.name.empty()) return bindName(binding, match.has(Role::name) ? match.first(Role::name) : node, rule.name);
  match.each(Role::name, [&](NodeId name) { bindNode(name, binding); });
  if (match.has(Role::name) || match.has(Role::item)) return;
  if (lastName != kNoNode) return bindName(binding, lastName, nameAt(lastName, *binding.rule));
  if (rule.action == Action::definition || kindOf(row) == SymbolKind::parameter) bindName(binding, node, {});
}

// An entry of a list such as `use a::{self, b::c, d as e}`: a pattern, or a path that goes on from the list's.
void Extractor::importItem(NodeId item, Binding binding) {
  if (const OnDemandMatch pattern = matchAt(item, Action::pattern); applies(pattern, binding.row))
    return applyRule(*pattern, binding);
  NodeId lastName = item;
  binding.row.value = followPath(item, binding.row.value, kImported, lastName);
  bindName(binding, lastName, std::string(slab_.string(slab_.expressions[binding.row.value].name)));
}

// From here on the names get parts of the value. A parameter keeps a nameless symbol, which holds its position.
void Extractor::takeApart(Binding& binding) {
  SymbolRow& row = binding.row;
  if (kindOf(row) == SymbolKind::parameter) {
    row.value = add(ExpressionKind::definition, binding.node, {}, addSymbol(binding));
    row.flags &= flagNamed("hoisted");
    setKind(row, SymbolKind::variable);
  } else if (row.type) {
    row.value = add(ExpressionKind::cast, binding.node, {}, row.type);
  }
  row.type = 0;
  binding.isWhole = false;
}

// Reads `node` as a dotted path that goes on from `from`.
ExpressionId Extractor::followPath(NodeId node, ExpressionId from, int32_t flags, NodeId& lastName) {
  const Descent descent(depth_);
  const OnDemandMatch match = matchAt(node, Action::expression);
  const ExpressionKind kind = match ? match->rule->expressionKind : ExpressionKind::unknown;
  states_[node].consumed = true;
  if (descent.tooDeep() || (kind == ExpressionKind::self && from)) return from;
  if (kind == ExpressionKind::member) {
    const NodeId qualifier = match->first(match->has(Role::object) ? Role::object : Role::type);
    if (qualifier != kNoNode) from = followPath(qualifier, from, flags, lastName);
    if (!match->has(Role::name)) return from;
    node = match->first(Role::name);
    states_[node].consumed = true;
  }
  lastName = node;
  if (match && !match->rule->split.empty()) return splitPath(node, textAt(node), match->rule->split[0], from, flags);
  const ExpressionId path = add(from ? ExpressionKind::member : ExpressionKind::name, node, nameAt(node, Rule()), from);
  slab_.expressions[path].kindAndFlags |= flags;
  return path;
}

void Extractor::bindNode(NodeId node, Binding binding) {
  if (states_[node].ignored) return;
  if (const OnDemandMatch pattern = matchAt(node, Action::pattern); applies(pattern, binding.row)) {
    applyFlags(*pattern);
    return applyRule(*pattern, binding);
  }
  const OnDemandMatch match = matchAt(node, Action::expression);
  const ExpressionKind kind = match ? match->rule->expressionKind : ExpressionKind::unknown;
  if (kind == ExpressionKind::member && match->has(Role::name)) {
    // `a.b = …` and `void A::b() {…}` define `b` as a member of what stands before it.
    if (!binding.existing) states_[node].flags |= kWritten;
    binding.row.owner =
        binding.existing ? operandOf(*match, Role::object) : slab_.expressions[expressionAt(node)].operand;
    states_[node].consumed = true;
    for (Narrowing& narrowing : narrowingsNear(node))
      narrowing.until = std::min<uint32_t>(narrowing.until, binding.row.visibleFrom);
    if (kindOf(binding.row) == SymbolKind::assignment) setKind(binding.row, SymbolKind::variable);
    if (binding.row.owner) bindNode(match->first(Role::name), binding);
  } else if (nodes_[node].after == node + 1 || kind == ExpressionKind::name || opensScope(kindOf(binding.row)) ||
             binding.rule->variety == "field") {
    bindName(binding, node, nameAt(node, *binding.rule));
  }
}

void Extractor::bindName(Binding binding, NodeId nameNode, std::string_view name) {
  SymbolRow& row = binding.row;
  row.nameStart = startOf(nameNode);
  const std::string& split = binding.rule->split;
  if (const size_t last = split.empty() ? name.npos : name.rfind(split[0]); last != name.npos) {
    if (opensScope(kindOf(row))) row.owner = splitPath(nameNode, name.substr(0, last), split[0], row.owner);
    row.nameStart += static_cast<int32_t>(last + 1);
    name.remove_prefix(last + 1);
  }
  row.name = slab_.intern(name);
  row.flags |= states_[nameNode].flags & ~(kType | kCalled | kWritten);
  // `using a::b` brings `b` here, where `void a::b() {…}` defines it there.
  if (states_[nameNode].qualifier != kNoNode && kindOf(row) != SymbolKind::alias)
    row.owner = typeAt(states_[nameNode].qualifier);
  row.visibleFrom = opensScope(kindOf(row)) ? row.nameStart : std::max(row.visibleFrom, endOf(nameNode));
  if (const auto outer = outerNames_.find({row.scope, name}); outer != outerNames_.end() && !row.owner) {
    row.scope = place(row.scope, outer->second);
    if (isVariable(kindOf(row))) setKind(row, SymbolKind::assignment);
  }
  if (kindOf(row) == SymbolKind::assignment) {
    states_[nameNode].flags |= kWritten;
  } else if (row.name && binding.rule->name.empty()) {
    states_[nameNode].consumed = true;
  }
  for (Narrowing& narrowing : narrowingsNear(nameNode)) {
    if (!row.owner) narrowing.until = std::min<uint32_t>(narrowing.until, row.visibleFrom);
  }
  SymbolId id = binding.existing;
  if (id) {
    row.context = slab_.symbols[id].context;
    slab_.symbols[id] = row;
  } else if (adopt(binding)) {
    id = slab_.expressions[row.value].operand;
  } else {
    id = addSymbol(binding);
    if (!row.owner && (binding.rule->placement == Placement::existing || kindOf(row) == SymbolKind::assignment)) {
      joiningExisting_.push_back(id);
    }
  }
  if (!row.owner && binding.rule->placement == Placement::global) mayBeGlobal_.push_back(id);
}

// `const f = () => …` is one symbol, a function named f. So are nameless classes and object literals.
bool Extractor::adopt(const Binding& binding) {
  const SymbolRow& row = binding.row;
  if (!binding.isWhole || !row.name || !isVariable(kindOf(row)) || binding.rule->placement == Placement::existing)
    return false;
  if (expressionKind(row.value) != ExpressionKind::definition) return false;
  const SymbolId id = slab_.expressions[row.value].operand;
  if (slab_.symbols[id].name || !slab_.symbols[id].body) return false;
  // Its own rule comes later in the source, and is applied now so that the variable's facts prevail.
  const Match& own = *definitionOf_[id];
  if (own.has(Role::name) || !own.rule->name.empty()) return false;
  define(own);

  const SymbolRow nameless = slab_.symbols[id];
  SymbolRow& adopted = slab_.symbols[id] = row;
  adopted.kind = nameless.kind;
  if (kindOf(adopted) == SymbolKind::function && kindOf(row) == SymbolKind::field) setKind(adopted, SymbolKind::method);
  adopted.flags |= nameless.flags;
  adopted.body = nameless.body;
  adopted.returns = nameless.returns;
  adopted.value = nameless.value;
  if (!adopted.form) adopted.form = nameless.form;
  headings_[id].start = std::min(nodes_[binding.node].start, headings_[id].start);
  return true;
}

SymbolId Extractor::addSymbol(const Binding& binding) {
  slab_.symbols.push_back(binding.row);
  headings_.push_back(headingOf(binding));
  return static_cast<SymbolId>(slab_.symbols.size() - 1);
}

// From the first token after the decorators up to the body, or else the first line.
Extractor::Heading Extractor::headingOf(const Binding& binding) const {
  const Node& node = nodes_[binding.node];
  NodeId outer = binding.node;
  while (states_[outer].wrapper < outer) outer = states_[outer].wrapper;
  const uint32_t start = std::min(leaders_.skip(nodes_[outer].start), node.end);
  if (binding.bodyNode != kNoNode) return {start, std::max(start, nodes_[binding.bodyNode].start)};
  const SymbolKind kind = *binding.rule->symbolKind;
  if (isCallable(kind) || kind == SymbolKind::parameter) return {start, node.end};
  constexpr size_t kLongestLine = 200;
  const std::string_view text = source_.substr(node.start, std::min<size_t>(node.end - node.start, kLongestLine));
  return {start,
          std::max(start, node.start + static_cast<uint32_t>(std::min(text.find_first_of("\r\n"), text.size())))};
}

ScopeId Extractor::place(ScopeId scope, Placement placement) const {
  switch (placement) {
    case Placement::outer:
      return slab_.scopes[scope].parent;
    case Placement::function:
      return slab_.symbols[ownerAround(scope, opensScope)].body;
    case Placement::type:
      return slab_.symbols[ownerAround(scope, [](SymbolKind kind) { return !isCallable(kind); })].body;
    case Placement::file:
      return 0;
    default:
      return scope;
  }
}

// An assignment joins the nearest variable of its name. With none in reach it is dropped, or else declares one.
void Extractor::joinExistingVariables() {
  if (joiningExisting_.empty()) return;
  std::unordered_set<uint64_t> declared;
  auto joining = joiningExisting_.begin();
  for (SymbolId id = 1; id < static_cast<SymbolId>(slab_.symbols.size()); id++) {
    const SymbolRow& symbol = slab_.symbols[id];
    if (joining != joiningExisting_.end() && *joining == id) {
      ++joining;
    } else if (!symbol.owner && (kindOf(symbol) == SymbolKind::variable || kindOf(symbol) == SymbolKind::parameter)) {
      declared.insert(key(symbol.scope, symbol.name));
    }
  }
  for (const SymbolId id : joiningExisting_) {
    SymbolRow& symbol = slab_.symbols[id];
    const bool mayDeclare = kindOf(symbol) != SymbolKind::assignment;
    // Where assignment declares, only closures and blocks see the variables around them.
    const auto seesOutward = [&](ScopeId scope) {
      const SymbolId owner = slab_.scopes[scope].owner;
      return scope && (!mayDeclare || !owner || (slab_.symbols[owner].flags & flagNamed("closure")));
    };
    ScopeId scope = symbol.scope;
    while (!declared.contains(key(scope, symbol.name)) && seesOutward(scope)) scope = slab_.scopes[scope].parent;
    if (declared.contains(key(scope, symbol.name))) {
      symbol.scope = scope;
      setKind(symbol, SymbolKind::assignment);
    } else if (mayDeclare) {
      declared.insert(key(symbol.scope, symbol.name));
    } else {
      symbol.scope = -1;
    }
  }
}

// Where a name is global unless it is declared, one that no scope around declares belongs to the file.
void Extractor::raiseGlobals() {
  if (mayBeGlobal_.empty()) return;
  const std::unordered_set<SymbolId> assigning(mayBeGlobal_.begin(), mayBeGlobal_.end());
  std::unordered_set<uint64_t> declared;
  for (SymbolId id = 1; id < static_cast<SymbolId>(slab_.symbols.size()); id++) {
    const SymbolRow& symbol = slab_.symbols[id];
    if (symbol.scope < 0 || symbol.owner || assigning.contains(id)) continue;
    const SymbolId container = slab_.scopes[symbol.scope].owner;
    if (!container || !hasMembers(symbolKind(container))) declared.insert(key(symbol.scope, symbol.name));
  }
  for (const SymbolId id : mayBeGlobal_) {
    SymbolRow& symbol = slab_.symbols[id];
    ScopeId scope = symbol.scope;
    while (scope && !declared.contains(key(scope, symbol.name))) scope = slab_.scopes[scope].parent;
    if (!declared.contains(key(scope, symbol.name))) symbol.scope = 0;
  }
}

}  // namespace canopy
