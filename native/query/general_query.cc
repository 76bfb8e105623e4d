#include "query/general_query.h"

#include <algorithm>
#include <span>

#include "query/query_shape.h"

namespace canopy {
namespace {

constexpr size_t kMaxCapturesPerFile = 500000;
constexpr uint32_t kMaxMatchesInProgress = 4096;
// Nested captures repeat their text, so whole texts would grow with the square of the nesting.
constexpr size_t kMaxCaptureText = 4096;

const char* errorKind(TSQueryError error) {
  switch (error) {
    case TSQueryErrorNodeType:
      return "nodeType";
    case TSQueryErrorField:
      return "field";
    case TSQueryErrorCapture:
      return "capture";
    case TSQueryErrorStructure:
      return "structure";
    default:
      return "syntax";
  }
}

std::string_view textOf(TSNode node, const SourceText& source) {
  return source.text().substr(ts_node_start_byte(node), ts_node_end_byte(node) - ts_node_start_byte(node));
}

}  // namespace

GeneralQuery::GeneralQuery(const TSLanguage* grammar, const std::string& source) : query_(nullptr, ts_query_delete) {
  checkShape(source);
  uint32_t offset = 0;
  TSQueryError error = TSQueryErrorNone;
  query_.reset(ts_query_new(grammar, source.data(), static_cast<uint32_t>(source.size()), &offset, &error));
  if (!query_) throw QueryError{errorKind(error), offset};
  for (uint32_t pattern = 0; pattern < ts_query_pattern_count(query_.get()); pattern++) {
    predicatesByPattern_.push_back(readPredicates(pattern, source));
  }
}

std::vector<Predicate> GeneralQuery::readPredicates(uint32_t pattern, const std::string& source) const {
  uint32_t count = 0;
  const TSQueryPredicateStep* steps = ts_query_predicates_for_pattern(query_.get(), pattern, &count);
  // tree-sitter keeps no position for a predicate, so its name is sought from the pattern's start.
  size_t offset = ts_query_start_byte_for_pattern(query_.get(), pattern);
  std::vector<Predicate> predicates;
  std::vector<PredicateArgument> words;
  for (const TSQueryPredicateStep& step : std::span(steps, count)) {
    if (step.type == TSQueryPredicateStepTypeCapture) {
      words.push_back({static_cast<int>(step.value_id), {}});
    } else if (step.type == TSQueryPredicateStepTypeString) {
      uint32_t length = 0;
      const char* text = ts_query_string_value_for_id(query_.get(), step.value_id, &length);
      words.push_back({PredicateArgument::kText, std::string(text, length)});
    } else {
      const std::string name = words.front().text;
      if (const size_t found = source.find("#" + name, offset + 1); found != std::string::npos) offset = found;
      // #set! only labels a pattern; it never decides a match.
      if (name != "set!") {
        predicates.emplace_back(name, std::vector(words.begin() + 1, words.end()), static_cast<uint32_t>(offset));
      }
      words.clear();
    }
  }
  return predicates;
}

void GeneralQuery::run(int32_t index, Tree tree, const SourceText& source, Watchdog& watchdog, Slab& slab) const {
  const std::unique_ptr<TSQueryCursor, decltype(&ts_query_cursor_delete)> cursor(ts_query_cursor_new(),
                                                                                 ts_query_cursor_delete);
  const TSQueryCursorOptions options = {
      &watchdog, [](TSQueryCursorState* state) { return static_cast<Watchdog*>(state->payload)->expired(); }};
  ts_query_cursor_set_match_limit(cursor.get(), kMaxMatchesInProgress);
  ts_query_cursor_exec_with_options(cursor.get(), query_.get(), ts_tree_root_node(tree), &options);

  TSQueryMatch match;
  for (int32_t matchNumber = 0; ts_query_cursor_next_match(cursor.get(), &match); matchNumber++) {
    watchdog.throwIfExpired();
    const std::span captures(match.captures, match.capture_count);
    const auto textsOf = [&](int wanted, const auto& visit) {
      for (const TSQueryCapture& capture : captures) {
        if (static_cast<int>(capture.index) == wanted) visit(textOf(capture.node, source));
      }
    };
    const auto& predicates = predicatesByPattern_[match.pattern_index];
    if (!std::all_of(predicates.begin(), predicates.end(), [&](const auto& test) { return test.holds(textsOf); }))
      continue;
    if (slab.captures.size() >= kMaxCapturesPerFile) {
      slab.header.capturesCut = true;
      break;
    }

    for (const auto& [node, captureId] : captures) {
      uint32_t length = 0;
      const char* name = ts_query_capture_name_for_id(query_.get(), captureId, &length);
      if (name[0] == '_') continue;
      const uint32_t start = ts_node_start_byte(node);
      const uint32_t end = ts_node_end_byte(node);
      slab.captures.push_back({
          .query = index,
          .match = matchNumber,
          .name = slab.intern({name, length}),
          .nodeType = slab.intern(ts_node_type(node)),
          .start = static_cast<int32_t>(start),
          .end = static_cast<int32_t>(end),
          .column = source.columnAt(start, ts_node_start_point(node).column),
          .endColumn = source.columnAt(end, ts_node_end_point(node).column),
          .text = slab.addText(textOf(node, source), kMaxCaptureText),
      });
    }
  }
  watchdog.throwIfExpired();
  if (ts_query_cursor_did_exceed_match_limit(cursor.get())) slab.header.capturesCut = true;
}

}  // namespace canopy
