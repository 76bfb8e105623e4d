#include "syntax/parse.h"

#include <algorithm>

#include "libraries/grammar_table.h"
#include "syntax/arena.h"
#include "syntax/conditionals.h"

namespace canopy {
namespace {

// Generated code has operator and `else if` chains of some thousands; queries slow quadratically with depth.
constexpr uint32_t kMaxNesting = 10000;

// The densest real source, a table of numbers, takes about a hundred bytes for each of its own.
size_t memoryFor(std::string_view text) { return (128 << 20) + 200 * text.size(); }

struct Input {
  std::string_view text;
  Watchdog& watchdog;
};

// In pieces, because a scanner that runs to the end of the file for every token reports next to no progress.
const char* readText(void* payload, uint32_t offset, TSPoint, uint32_t* length) {
  constexpr size_t kPiece = 16 << 10;
  const auto& [text, watchdog] = *static_cast<Input*>(payload);
  const bool hasMore = offset < text.size() && !watchdog.expired();
  *length = hasMore ? static_cast<uint32_t>(std::min(text.size() - offset, kPiece)) : 0;
  return hasMore ? text.data() + offset : "";
}

Tree parseOnce(const TSLanguage* grammar, std::string_view text, Watchdog& watchdog) {
  Input input = {text, watchdog};
  const TSParseOptions options = {
      &watchdog, [](TSParseState* state) { return static_cast<Watchdog*>(state->payload)->expired(); }};
  Tree tree = nullptr;
  const bool finished = runWithin(memoryFor(text), watchdog, [&] {
    TSParser* parser = ts_parser_new();
    ts_parser_set_language(parser, grammar);
    tree = ts_parser_parse_with_options(parser, nullptr, {&input, readText, TSInputEncodingUTF8, nullptr}, options);
    ts_parser_delete(parser);
  });
  watchdog.throwIfExpired();
  if (!finished) throw Refusal{FileStatus::tooSlow};
  if (!tree) throw Refusal{FileStatus::failed, "the parser gave no tree"};
  return tree;
}

bool hasErrors(Tree tree) { return ts_node_has_error(ts_tree_root_node(tree)); }

bool flattensConditionals(const TSLanguage* language) {
  for (const CanopyGrammar* grammar = canopy_grammars; grammar->name; grammar++) {
    if (grammar->flattens_conditionals && grammar->load() == language) return true;
  }
  return false;
}

}  // namespace

const TSLanguage* findGrammar(std::string_view name) {
  for (const CanopyGrammar* grammar = canopy_grammars; grammar->name; grammar++) {
    if (name == grammar->name) return grammar->load();
  }
  return nullptr;
}

Tree parse(const TSLanguage* grammar, std::string_view text, Watchdog& watchdog) {
  Tree tree = parseOnce(grammar, text, watchdog);
  if (!hasErrors(tree) || !flattensConditionals(grammar)) return tree;
  if (const auto flat = withoutConditionals(text)) {
    if (Tree second = parseOnce(grammar, *flat, watchdog); !hasErrors(second)) return second;
  }
  return tree;
}

Nodes flatten(Tree tree) {
  Nodes nodes(ts_node_descendant_count(ts_tree_root_node(tree)) + 1);
  nodes.resize(canopy_flatten(tree, nodes.data(), static_cast<uint32_t>(nodes.size()), kMaxNesting));
  if (nodes.empty()) throw Refusal{FileStatus::tooDeep, std::to_string(kMaxNesting)};
  return nodes;
}

}  // namespace canopy
