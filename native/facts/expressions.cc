// Expressions, built on demand from the @expression rules and linked by node.
#include <algorithm>

#include "facts/extractor.h"

namespace canopy {
namespace {

// A long literal tells no more about its elements' type than its start does.
constexpr size_t kMaxTupleItems = 12;
constexpr size_t kMaxName = 1000;
constexpr size_t kMaxNarrowingsApplied = 3;

}  // namespace

ExpressionId Extractor::add(ExpressionKind kind, NodeId node, std::string_view name, int32_t operand,
                            ListId arguments) {
  slab_.expressions.push_back(
      {static_cast<int32_t>(kind), startOf(node), states_[node].scope, slab_.intern(name), operand, arguments});
  return static_cast<ExpressionId>(slab_.expressions.size() - 1);
}

std::string Extractor::nameAt(NodeId node, const Rule& rule) const {
  std::string_view text = node == kNoNode ? std::string_view() : textAt(node).substr(0, kMaxName);
  text.remove_prefix(std::min(text.find_first_not_of(rule.strip), text.size()));
  text = text.substr(0, text.find_last_not_of(rule.trim) + 1);
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'' || text[0] == '`');
  if (quoted) text = text.substr(1, text.size() - 2);
  if (rule.prefix.empty() && rule.suffix.empty()) return std::string(text);
  return rule.prefix + std::string(text) + rule.suffix;
}

ExpressionId Extractor::expressionAt(NodeId node) {
  if (node == kNoNode || states_[node].ignored) return 0;
  if (states_[node].expression != kNotBuilt) return states_[node].expression;
  const Descent descent(depth_);
  if (descent.tooDeep()) return 0;
  // A rule that links a node to itself finds nothing there.
  states_[node].expression = 0;
  ExpressionId id = 0;
  if (const OnDemandMatch match = matchAt(node, Action::expression)) {
    applyFlags(*match);
    id = build(*match, node);
  } else if (states_[node].symbol) {
    id = add(ExpressionKind::definition, node, {}, states_[node].symbol);
  }
  if (id && (states_[node].flags & kType)) markAsType(id);
  if (id) slab_.expressions[id].kindAndFlags |= states_[node].flags;
  return states_[node].expression = id;
}

ExpressionId Extractor::build(const Match& match, NodeId node) {
  const Rule& rule = *match.rule;
  const ExpressionKind kind = rule.expressionKind;
  switch (kind) {
    case ExpressionKind::unknown:
      return 0;
    case ExpressionKind::name:
    case ExpressionKind::member:
      return buildNamed(match, node);
    case ExpressionKind::call:
    case ExpressionKind::new_:
      return buildCall(match, node);
    case ExpressionKind::import:
      return match.has(Role::source) ? importAt(match.first(Role::source), rule) : 0;
    case ExpressionKind::same: {
      const ExpressionId inner = operandOf(match, Role::value);
      if (rule.form != "annotated") return inner;
      const Leaders::Lead lead = leaders_.before(nodes_[node].start);
      return lead.docIsTyped ? add(ExpressionKind::annotated, node, lead.doc, inner) : inner;
    }
    case ExpressionKind::unwrap: {
      const ListId arguments = operandsOf(match, Role::argument, Role::typeArgument);
      const ExpressionId inner =
          match.has(Role::type) ? typeAt(match.first(Role::type)) : valueAt(match.first(Role::value));
      return unwrapped(inner, rule.unwrap, node, arguments);
    }
    case ExpressionKind::literal:
    case ExpressionKind::tuple: {
      const ListId items = operandsOf(match, Role::argument, Role::typeArgument, kMaxTupleItems);
      return add(kind, node, rule.type, slab_.intern(nameAt(match.first(Role::name), rule)), items);
    }
    case ExpressionKind::union_:
    case ExpressionKind::intersection:
      return add(kind, node, {}, 0, operandsOf(match, Role::value, Role::type));
    default: {
      const ExpressionId operand = operandOf(match, Role::value);
      return add(kind, node, rule.form, operand, operandsOf(match, Role::argument, Role::typeArgument));
    }
  }
}

// A name, or a member if the match has something before the name.
ExpressionId Extractor::buildNamed(const Match& match, NodeId node) {
  const Rule& rule = *match.rule;
  const NodeId nameNode = match.has(Role::name) ? match.first(Role::name) : node;
  if (nameNode != node) states_[nameNode].consumed = true;
  const bool isMember = match.has(Role::object) || (match.has(Role::type) && match.has(Role::name));
  const NodeState& state = states_[nameNode];
  const ExpressionId object = isMember                   ? operandOf(match, Role::object)
                              : state.isQualifiedByValue ? valueAt(state.qualifier)
                                                         : typeAt(state.qualifier);
  const ExpressionKind kind = isMember || object || rule.expressionKind == ExpressionKind::member
                                  ? ExpressionKind::member
                                  : ExpressionKind::name;
  if (!rule.name.empty()) return add(kind, nameNode, rule.name, object);
  if (!rule.split.empty()) return splitPath(nameNode, textAt(nameNode), rule.split[0], object);
  const bool isPlain = nodes_[nameNode].after == nameNode + 1 && rule.strip.empty() && rule.trim.empty() &&
                       rule.prefix.empty() && rule.suffix.empty();
  return isPlain ? add(kind, nameNode, textAt(nameNode), object) : add(kind, nameNode, nameAt(nameNode, rule), object);
}

// A path that the grammar gives as one token. `text` starts where the node does, and each segment keeps its position.
ExpressionId Extractor::splitPath(NodeId node, std::string_view text, char separator, ExpressionId from,
                                  int32_t flags) {
  text = text.substr(0, kMaxName);
  for (size_t start = 0, end; start < text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    from = add(from ? ExpressionKind::member : ExpressionKind::name, node, text.substr(start, end - start), from);
    slab_.expressions[from].start += static_cast<int32_t>(start);
    slab_.expressions[from].kindAndFlags |= flags;
  }
  return from;
}

ExpressionId Extractor::buildCall(const Match& match, NodeId node) {
  ExpressionId callee = 0;
  if (match.has(Role::name) || !match.rule->name.empty()) {
    callee = buildNamed(match, node);
  } else {
    callee = match.has(Role::type) ? typeAt(match.first(Role::type)) : expressionAt(match.first(Role::callee));
  }
  ExpressionId named = callee;
  while (expressionKind(named) == ExpressionKind::generic) named = slab_.expressions[named].operand;
  if (named) slab_.expressions[named].kindAndFlags |= kCalled;
  if (match.has(Role::typeArgument)) {
    callee = add(ExpressionKind::generic, node, {}, callee, operandsOf(match, Role::typeArgument, Role::typeArgument));
  }

  const ListId arguments = operandsOf(match, Role::argument, Role::argument);
  const ExpressionId call = add(match.rule->expressionKind, node, match.rule->form, callee, arguments);
  if (named) slab_.expressions[call].start = slab_.expressions[named].start;
  const auto giveContext = [&](ExpressionId id) {
    if (expressionKind(id) == ExpressionKind::definition) slab_.symbols[slab_.expressions[id].operand].context = call;
  };
  for (const ExpressionId argument : slab_.list(arguments)) {
    giveContext(argument);
    if (expressionKind(argument) == ExpressionKind::union_)
      std::ranges::for_each(slab_.list(slab_.expressions[argument].arguments), giveContext);
  }
  return call;
}

// The operand that a match gives as `valueRole` or else as @type.
ExpressionId Extractor::operandOf(const Match& match, Role valueRole) {
  const NodeId value = match.first(valueRole);
  const ExpressionId operand = value == kNoNode ? typeAt(match.first(Role::type)) : valueAt(value);
  return match.rule->unwrap.empty() ? operand : unwrapped(operand, match.rule->unwrap, match.first(Role::subject));
}

ListId Extractor::operandsOf(const Match& match, Role valueRole, Role typeRole, size_t limit) {
  const Role role = match.has(valueRole) ? valueRole : typeRole;
  const bool areTypes = role == Role::type || role == Role::typeArgument;
  std::vector<ExpressionId> operands;
  match.each(role, [&](NodeId node) {
    if (operands.size() < limit && !states_[node].ignored) operands.push_back(areTypes ? typeAt(node) : valueAt(node));
  });
  return slab_.addList(operands);
}

ExpressionId Extractor::unwrapped(ExpressionId value, std::string_view operation, NodeId node, ListId arguments) {
  return value ? add(ExpressionKind::unwrap, node, operation, value, arguments) : 0;
}

ExpressionId Extractor::valueAt(NodeId node) {
  ExpressionId value = expressionAt(node);
  const ExpressionKind kind = expressionKind(value);
  if (narrowings_.empty() ||
      (kind != ExpressionKind::name && kind != ExpressionKind::member && kind != ExpressionKind::self))
    return value;
  size_t applied = 0;
  for (const Narrowing& narrowing : narrowingsNear(node)) {
    if (nodes_[node].start < narrowing.until && applied++ < kMaxNarrowingsApplied) {
      value = add(ExpressionKind::narrowed, node, {}, value, listOf(narrowing.type));
    }
  }
  return value;
}

ExpressionId Extractor::typeAt(NodeId node) {
  const ExpressionId type = expressionAt(node);
  markAsType(type);
  return type;
}

void Extractor::markAsType(ExpressionId id) {
  const Descent descent(depth_);
  ExpressionRow& row = slab_.expressions[id];
  if (!id || (row.kindAndFlags & kType) || descent.tooDeep()) return;
  row.kindAndFlags |= kType;
  switch (expressionKind(id)) {
    case ExpressionKind::member:
    case ExpressionKind::generic:
    case ExpressionKind::unwrap:
      markAsType(row.operand);
      [[fallthrough]];
    case ExpressionKind::union_:
    case ExpressionKind::intersection:
    case ExpressionKind::literal:
    case ExpressionKind::tuple:
      for (const ExpressionId argument : slab_.list(row.arguments)) markAsType(argument);
      break;
    default:
      break;
  }
}

// The names of one import statement share its module.
ExpressionId Extractor::importAt(NodeId source, const Rule& rule) {
  ExpressionId& id = importsBySource_[source];
  if (!id) id = add(ExpressionKind::import, source, nameAt(source, rule), slab_.intern(rule.form));
  for (NodeId part = source; part < nodes_[source].after; part++) states_[part].consumed = true;
  return id;
}

}  // namespace canopy
