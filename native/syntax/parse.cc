#include "syntax/parse.h"

#include "libraries/grammar_table.h"
#include "syntax/arena.h"
#include "syntax/conditionals.h"

namespace canopy {
namespace {

// Generated code has operator and `else if` chains of some thousands; queries slow quadratically with depth.
constexpr uint32_t kMaxNesting = 10000;

const char* readText(void* payload, uint32_t offset, TSPoint, uint32_t* length) {
  const std::string_view text = *static_cast<std::string_view*>(payload);
  *length = offset < text.size() ? static_cast<uint32_t>(text.size() - offset) : 0;
  return *length > 0 ? text.data() + offset : "";
}

Tree parseOnce(const TSLanguage* grammar, std::string_view text, Watchdog& watchdog) {
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammar);
  const TSParseOptions options = {
      &watchdog, [](TSParseState* state) { return static_cast<Watchdog*>(state->payload)->expired(); }};
  Tree tree(
      ts_parser_parse_with_options(parser.get(), nullptr, {&text, readText, TSInputEncodingUTF8, nullptr}, options));
  watchdog.throwIfExpired();
  if (!tree) throw Refusal{FileStatus::failed, "the parser gave no tree"};
  return tree;
}

bool hasErrors(const Tree& tree) { return ts_node_has_error(ts_tree_root_node(tree.get())); }

bool flattensConditionals(const TSLanguage* language) {
  for (const CanopyGrammar* grammar = canopy_grammars; grammar->name; grammar++) {
    if (grammar->flattens_conditionals && grammar->load() == language) return true;
  }
  return false;
}

}  // namespace

void TreeDeleter::operator()(TSTree* tree) const {
  if (!ArenaScope::holdsEverything()) ts_tree_delete(tree);
}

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

Nodes flatten(const Tree& tree) {
  Nodes nodes(ts_node_descendant_count(ts_tree_root_node(tree.get())) + 1);
  nodes.resize(canopy_flatten(tree.get(), nodes.data(), static_cast<uint32_t>(nodes.size()), kMaxNesting));
  if (nodes.empty()) throw Refusal{FileStatus::tooDeep, std::to_string(kMaxNesting)};
  return nodes;
}

}  // namespace canopy
