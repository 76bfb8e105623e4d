#include "facts/embedding.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_set>

#include "facts/vocabulary.h"
#include "re2/re2.h"

namespace canopy {
namespace {

enum Purpose { code, around, import, mark, guest, ignore, kPurposeCount };
constexpr std::string_view kPurposeNames[] = {"code", "around", "import", "mark", "guest", "ignore"};
constexpr std::string_view kSettingNames[] = {"find", "write", "open", "close", "form", "guest"};
// The whole match and $1 to $3.
constexpr int kMaxGroups = 4;
using Groups = std::array<std::string_view, kMaxGroups>;

}  // namespace

void EmbeddedCode::addPiece(std::string_view piece, uint32_t hostStart) {
  stretches_.push_back({static_cast<uint32_t>(text_.size()), hostStart, static_cast<uint32_t>(piece.size())});
  text_ += piece;
}

void EmbeddedCode::addGlue(std::string_view glue, uint32_t hostOffset) {
  stretches_.push_back({static_cast<uint32_t>(text_.size()), hostOffset, 0});
  text_ += glue;
}

// By the stretch that holds the byte at `within`.
uint32_t EmbeddedCode::offsetInHost(uint32_t offset, uint32_t within) const {
  const Stretch& stretch = *(std::ranges::upper_bound(stretches_, within, {}, &Stretch::start) - 1);
  return stretch.hostStart + std::min(offset - stretch.start, stretch.hostLength);
}

std::pair<uint32_t, uint32_t> EmbeddedCode::inHost(uint32_t start, uint32_t end) const {
  const uint32_t hostStart = offsetInHost(start, start);
  return {hostStart, end > start ? std::max(hostStart, offsetInHost(end, end - 1)) : hostStart};
}

Nodes EmbeddedCode::inHost(Nodes nodes) const {
  for (Node& node : nodes) std::tie(node.start, node.end) = inHost(node.start, node.end);
  return nodes;
}

struct Embedding::Rule {
  Pattern pattern;
  // Indexed like Pattern::captureNames; kPurposeCount for one that only feeds predicates.
  std::vector<size_t> purposes = {};
  std::unique_ptr<RE2> find = {};

  std::string_view setting(const std::string& key) const {
    const auto found = pattern.settings.find(key);
    return found == pattern.settings.end() ? std::string_view() : found->second;
  }
};

Embedding::~Embedding() = default;

Embedding::Embedding(const TSLanguage* grammar, std::string_view source) {
  for (Pattern& pattern : parsePatterns(grammar, source)) {
    Rule& rule = rules_.emplace_back(Rule{std::move(pattern)});
    const auto reject = [&](const std::string& reason) { throw QueryError{"capture", rule.pattern.offset, reason}; };
    for (const std::string& name : rule.pattern.captureNames) {
      rule.purposes.push_back(std::ranges::find(kPurposeNames, name) - kPurposeNames);
      if (rule.purposes.back() == kPurposeCount && !name.starts_with('_')) reject("unknown capture @" + name);
    }
    for (const auto& [key, value] : rule.pattern.settings) {
      if (std::ranges::count(kSettingNames, key) == 0) reject("unknown setting \"" + key + "\"");
    }
    if (rule.setting("find").empty()) continue;
    // Bytes, as the file need not be valid UTF-8.
    RE2::Options options(RE2::Latin1);
    options.set_dot_nl(true);
    options.set_log_errors(false);
    rule.find = std::make_unique<RE2>(rule.setting("find"), options);
    if (!rule.find->ok()) reject("bad regular expression: " + rule.find->error());
  }
}

class Embedding::Reader {
 public:
  Reader(const Nodes& nodes, std::string_view source, Slab& slab) : nodes_(nodes), source_(source), slab_(slab) {}

  void run(const std::vector<Rule>& rules, Watchdog& watchdog) {
    std::vector<Capture> captures;
    Matcher matcher(nodes_, source_, captures);
    for (NodeId node = 0; node < nodes_.size(); node = ignored_.contains(node) ? nodes_[node].after : node + 1) {
      watchdog.throwIfExpired();
      for (const Rule& rule : rules) {
        if (ignored_.contains(node)) break;
        matcher.matchAll(rule.pattern, node, [&] { apply(rule, captures); });
      }
    }
  }

  EmbeddedCode finish() {
    EmbeddedCode result;
    if (guestRule_) result.guest = guestRule_->setting("guest");
    std::ranges::stable_sort(writings_, {}, [](const Writing& each) { return std::pair(each.at, each.order); });
    uint32_t reached = 0;
    for (const Writing& writing : writings_) {
      const bool overlaps = writing.order == kCodeOrder && writing.at < reached;
      if (!overlaps) reached = write(writing, std::max(reached, writing.at), result);
    }
    return result;
  }

 private:
  // At one offset, what closes comes first and innermost first, then what opens, then code.
  static constexpr int64_t kCodeOrder = INT64_MAX;
  struct Writing {
    uint32_t at;
    int64_t order;
    std::string_view form;
    Groups groups = {};
  };

  uint32_t offsetOf(std::string_view part) const { return static_cast<uint32_t>(part.data() - source_.data()); }

  // Each match of the rule's `find` in the node's text; without one, all the text as group 1.
  template <typename Visit>
  void eachFind(const Rule& rule, NodeId node, const Visit& visit) const {
    const std::string_view text = textOf(nodes_[node], source_);
    Groups groups = {text, text};
    if (!rule.find) return visit(groups);
    for (size_t at = 0; at < text.size();) {
      if (!rule.find->Match(text, at, text.size(), RE2::UNANCHORED, groups.data(), kMaxGroups)) break;
      // A choice that has no group 1 passes over what it matches.
      if (!groups[1].empty()) visit(groups);
      at = std::max<size_t>(at + 1, groups[0].data() + groups[0].size() - text.data());
    }
  }

  void apply(const Rule& rule, const std::vector<Capture>& captures) {
    std::array<NodeId, kPurposeCount + 1> nodes;
    nodes.fill(kNoNode);
    for (const Capture& capture : captures) nodes[rule.purposes[capture.name]] = capture.node;

    if (nodes[ignore] != kNoNode) ignored_.insert(nodes[ignore]);
    if (nodes[guest] != kNoNode && (!guestRule_ || &rule < guestRule_)) guestRule_ = &rule;
    if (const NodeId node = nodes[mark]; node != kNoNode) {
      slab_.annotations.push_back({slab_.addText(rule.setting("form")), static_cast<int32_t>(nodes_[node].start), 0});
    }
    if (nodes[import] != kNoNode) {
      eachFind(rule, nodes[import], [&](const Groups& groups) {
        slab_.expressions.push_back({.kindAndFlags = static_cast<int32_t>(ExpressionKind::import),
                                     .start = static_cast<int32_t>(offsetOf(groups[1])),
                                     .name = slab_.intern(groups[1]),
                                     .operand = slab_.intern(rule.setting("form"))});
      });
    }
    if (nodes[code] != kNoNode && !addCode(rule, nodes[code])) return;
    if (const NodeId node = nodes[around]; node != kNoNode && wrapped_.insert(node).second) {
      writings_.push_back({nodes_[node].start, node, rule.setting("open")});
      writings_.push_back({nodes_[node].end, -1 - int64_t{node}, rule.setting("close")});
    }
  }

  // The first rule that finds code in a node has it.
  bool addCode(const Rule& rule, NodeId node) {
    if (taken_.contains(node)) return false;
    eachFind(rule, node, [&](const Groups& groups) {
      writings_.push_back({offsetOf(groups[1]), kCodeOrder, rule.setting("write"), groups});
      taken_.insert(node);
    });
    return taken_.contains(node);
  }

  // Gives the offset in the host that it got to.
  uint32_t write(const Writing& writing, uint32_t at, EmbeddedCode& result) const {
    std::string_view form = writing.form;
    for (size_t dollar; (dollar = form.find('$')) != std::string_view::npos && dollar + 1 < form.size();) {
      result.addGlue(form.substr(0, dollar), at);
      const std::string_view piece = writing.groups.at(form[dollar + 1] - '0');
      if (!piece.empty()) {
        result.addPiece(piece, offsetOf(piece));
        at = offsetOf(piece) + static_cast<uint32_t>(piece.size());
      }
      form.remove_prefix(dollar + 2);
    }
    result.addGlue(form, at);
    return at;
  }

  const Nodes& nodes_;
  std::string_view source_;
  Slab& slab_;
  const Rule* guestRule_ = nullptr;
  std::vector<Writing> writings_;
  std::unordered_set<NodeId> ignored_, taken_, wrapped_;
};

EmbeddedCode Embedding::read(const Nodes& nodes, std::string_view source, Watchdog& watchdog, Slab& slab) const {
  Reader reader(nodes, source, slab);
  reader.run(rules_, watchdog);
  return reader.finish();
}

}  // namespace canopy
