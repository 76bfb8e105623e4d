// Turns one file's tree into facts by its language's rules. It knows the vocabulary and no language.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "facts/docs.h"
#include "facts/match.h"
#include "slab.h"

namespace canopy {

class Extractor {
 public:
  Extractor(const Rules& rules, const Nodes& nodes, std::string_view source, Watchdog& watchdog, Slab& slab)
      : rules_(rules),
        nodes_(nodes),
        source_(source),
        watchdog_(watchdog),
        slab_(slab),
        states_(nodes.size()),
        leaders_(source) {}

  void run();

 private:
  // Bounds recursion, so that a thread's stack of 512 KB suffices. Past it an operand is unknown.
  static constexpr int kMaxDepth = 200;
  static constexpr ExpressionId kNotBuilt = -1;

  struct NodeState {
    ExpressionId expression = kNotBuilt;
    ScopeId scope = 0;
    // The definition that this node is, if that has a scope of its own.
    SymbolId symbol = 0;
    NodeId wrapper = kNoNode;
    // What stands before this name in a path that the grammar nests to the right.
    NodeId qualifier = kNoNode;
    uint32_t branchEnd = 0;
    int32_t flags = 0;
    bool opensScope : 1 = false;
    bool isBranch : 1 = false;
    bool ignored : 1 = false;
    bool isQualifiedByValue : 1 = false;
    // It is a name in a definition or a member access, and so no reference of its own.
    bool consumed : 1 = false;
  };

  // What a definition has gathered on the way down to one of its names.
  struct Binding {
    SymbolRow row;
    const Rule* rule;
    NodeId node;
    // Set when the names belong to a definition with a scope, whose row already exists.
    SymbolId existing = 0;
    NodeId bodyNode = kNoNode;
    // False once the value was taken apart.
    bool isWhole = true;
  };

  // Where a symbol's signature is written.
  struct Heading {
    uint32_t start = 0;
    uint32_t end = 0;
  };

  struct Narrowing {
    uint32_t from;
    uint32_t until;
    ExpressionId type;
  };

  class Descent {
   public:
    explicit Descent(int& depth) : depth_(depth) { depth_++; }
    ~Descent() { depth_--; }
    bool tooDeep() const { return depth_ > kMaxDepth; }

   private:
    int& depth_;
  };

  // extractor.cc: the passes, in order
  void matchEagerRules();
  void record(const Match& match);
  void dropShadowedDefinitions();
  void buildScopes();
  void linkToOwners();
  void collectReferences();
  void applySections();
  void nestByLevel();
  void finishSymbols();
  void hashNames();
  void applyFlags(const Match& match);
  SymbolId ownerAround(ScopeId scope, bool (*accepts)(SymbolKind)) const;

  // bindings.cc
  void define(const Match& match);
  void applyRule(const Match& match, Binding binding);
  void takeApart(Binding& binding);
  void importItem(NodeId item, Binding binding);
  void bindNode(NodeId node, Binding binding);
  void bindName(Binding binding, NodeId nameNode, std::string_view name);
  bool adopt(const Binding& binding);
  SymbolId addSymbol(const Binding& binding);
  Heading headingOf(const Binding& binding) const;
  ExpressionId followPath(NodeId node, ExpressionId from, int32_t flags, NodeId& lastName);
  ScopeId place(ScopeId scope, Placement placement) const;
  void joinExistingVariables();
  void raiseGlobals();

  // expressions.cc
  ExpressionId expressionAt(NodeId node);
  ExpressionId build(const Match& match, NodeId node);
  ExpressionId buildCall(const Match& match, NodeId node);
  ExpressionId buildNamed(const Match& match, NodeId node);
  ExpressionId splitPath(NodeId node, std::string_view text, char separator, ExpressionId from, int32_t flags = 0);
  ExpressionId valueAt(NodeId node);
  ExpressionId typeAt(NodeId node);
  ExpressionId importAt(NodeId source, const Rule& rule);
  ExpressionId operandOf(const Match& match, Role valueRole);
  ListId operandsOf(const Match& match, Role valueRole, Role typeRole, size_t limit = SIZE_MAX);
  ExpressionId unwrapped(ExpressionId value, std::string_view operation, NodeId node, ListId arguments = 0);
  ExpressionId add(ExpressionKind kind, NodeId node, std::string_view name = {}, int32_t operand = 0,
                   ListId arguments = 0);
  ListId listOf(ExpressionId only) { return slab_.addList({&only, 1}); }
  void markAsType(ExpressionId id);
  std::string nameAt(NodeId node, const Rule& rule) const;

  // narrowing.cc
  void collectNarrowings();
  void narrowBy(NodeId condition, bool holds, uint32_t from, uint32_t until);
  void narrow(const Match& match, uint32_t from, uint32_t until);
  std::span<Narrowing> narrowingsNear(NodeId node);

  OnDemandMatch matchAt(NodeId node, Action action) { return {rules_, action, nodes_, source_, node, stack_}; }
  std::string_view textAt(NodeId node) const { return textOf(nodes_[node], source_); }
  int32_t startOf(NodeId node) const { return static_cast<int32_t>(nodes_[node].start); }
  int32_t endOf(NodeId node) const { return static_cast<int32_t>(nodes_[node].end); }
  SymbolKind symbolKind(SymbolId id) const { return static_cast<SymbolKind>(slab_.symbols[id].kind); }
  ExpressionKind expressionKind(ExpressionId id) const {
    return static_cast<ExpressionKind>(slab_.expressions[id].kindAndFlags & kKindMask);
  }
  std::vector<Match>& matchesOf(Action action) { return matches_[static_cast<size_t>(action)]; }

  const Rules& rules_;
  const Nodes& nodes_;
  std::string_view source_;
  Watchdog& watchdog_;
  Slab& slab_;

  std::vector<NodeState> states_;
  Leaders leaders_;
  std::vector<Capture> kept_;
  std::vector<Capture> stack_;
  std::vector<Match> matches_[static_cast<size_t>(Action::inject)];
  // Indexed by symbol.
  std::vector<Heading> headings_ = {{}};
  // Indexed by the symbols that have a scope, which come first.
  std::vector<const Match*> definitionOf_ = {nullptr};
  std::vector<SymbolId> joiningExisting_;
  std::vector<SymbolId> mayBeGlobal_;
  // The names that @outer marks in each scope, and where their variables are.
  std::map<std::pair<ScopeId, std::string_view>, Placement> outerNames_;
  std::unordered_map<NodeId, ExpressionId> importsBySource_;
  // By the source text of what is narrowed, in order of `from`. The second is the first while unsorted.
  std::unordered_map<std::string_view, std::vector<Narrowing>> narrowings_, foundNarrowings_;
  int depth_ = 0;
};

}  // namespace canopy
