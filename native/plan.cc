#include "plan.h"

#include <algorithm>
#include <set>

#include "facts/extractor.h"
#include "facts/injection.h"
#include "syntax/arena.h"

namespace canopy {
namespace {

constexpr size_t kMaxErrorsListed = 100;
// Keeps the matches of a guest's queries apart from those of its host's.
constexpr int32_t kFirstGuestMatch = 1 << 30;

std::vector<int32_t> errorOffsetsIn(const Nodes& nodes) {
  std::vector<int32_t> offsets;
  for (NodeId id = 0; id < nodes.size() && offsets.size() < kMaxErrorsListed; id++) {
    if (nodes[id].error) offsets.push_back(static_cast<int32_t>(nodes[id].start));
  }
  return offsets;
}

// A match that captures glue is not in the file, and is dropped.
void moveCapturesToHost(const EmbeddedCode& code, const SourceText& host, Slab& slab) {
  std::set<std::pair<int32_t, int32_t>> withGlue;
  for (CaptureRow& capture : slab.captures) {
    const auto [start, end] = code.inHost(capture.start, capture.end);
    capture.match += kFirstGuestMatch;
    if (end - start != static_cast<uint32_t>(capture.end - capture.start))
      withGlue.emplace(capture.query, capture.match);
    capture.start = static_cast<int32_t>(start);
    capture.end = static_cast<int32_t>(end);
    capture.column = host.columnAt(start);
    capture.endColumn = host.columnAt(end);
  }
  std::erase_if(slab.captures, [&](const CaptureRow& each) { return withGlue.contains({each.query, each.match}); });
}

}  // namespace

const Plan::Compiled& Plan::compiled() const {
  std::call_once(compileOnce_, [this] {
    // A guest is first needed while its host's tree is in the arena.
    const ArenaPause pause;
    int current = -1;
    try {
      if (options_.alternative) compiled_.alternativeWhen.emplace(options_.alternativeWhen, 0);
      if (!options_.embedding.empty()) compiled_.embedding.emplace(options_.grammar, options_.embedding);
      if (!options_.facts.empty()) compiled_.rules.emplace(options_.grammar, options_.facts);
      for (const std::string& query : options_.queries) {
        current++;
        compiled_.queries.emplace_back(options_.grammar, query);
      }
    } catch (const QueryError& error) {
      compiled_.failure = Failure{current, error};
    }
  });
  return compiled_;
}

std::string Plan::extract(const SourceText& source, const Cancellation& cancellation) const {
  const Compiled& steps = compiled();
  if (steps.alternativeWhen && steps.alternativeWhen->isFoundIn(source.text())) {
    return options_.alternative->extract(source, cancellation);
  }
  Slab slab;
  slab.header.language = slab.intern(options_.language);
  const auto rejectQuery = [&] {
    slab.header.status = static_cast<int32_t>(FileStatus::badQuery);
    return slab.serialize();
  };
  // A query that the host's grammar rejects may be meant for its guest.
  if (steps.failure && !(steps.embedding && steps.failure->query >= 0)) return rejectQuery();
  slab.header.textLength = static_cast<int32_t>(source.text().size());
  slab.lineStarts = source.lineStarts();

  Watchdog watchdog(cancellation, Watchdog::allowanceFor(source.text()));
  const ArenaScope arena;
  const Tree tree = parse(options_.grammar, source.text(), watchdog);
  Nodes nodes = flatten(tree);
  if (ts_node_has_error(ts_tree_root_node(tree))) slab.errorOffsets = errorOffsetsIn(nodes);
  const bool guestRan = steps.embedding && extractEmbedded(nodes, source, watchdog, slab);
  if (steps.failure) return guestRan ? slab.serialize() : rejectQuery();
  extractFacts(std::move(nodes), source, watchdog, slab);
  runQueries(tree, source, watchdog, slab);
  return slab.serialize();
}

void Plan::extractFacts(Nodes nodes, const SourceText& source, Watchdog& watchdog, Slab& slab) const {
  const std::optional<Rules>& rules = compiled().rules;
  if (!rules) return;
  nodes = withInjections(std::move(nodes), source.text(), *rules, watchdog);
  Extractor(*rules, nodes, source.text(), watchdog, slab).run();
}

void Plan::runQueries(Tree tree, const SourceText& source, Watchdog& watchdog, Slab& slab) const {
  const std::vector<GeneralQuery>& queries = compiled().queries;
  for (size_t index = 0; index < queries.size(); index++) {
    queries[index].run(static_cast<int32_t>(index), tree, source, watchdog, slab);
  }
}

EmbeddedCode Plan::codeIn(const SourceText& source, Watchdog& watchdog) const {
  const std::optional<Embedding>& embedding = compiled().embedding;
  if (!embedding) throw Refusal{FileStatus::badQuery};
  const ArenaScope arena;
  Slab unwanted;
  return embedding->read(flatten(parse(options_.grammar, source.text(), watchdog)), source.text(), watchdog, unwanted);
}

// False if the file holds no code, or if its guest's plan does not compile.
bool Plan::extractEmbedded(const Nodes& nodes, const SourceText& source, Watchdog& watchdog, Slab& slab) const {
  const EmbeddedCode code = compiled().embedding->read(nodes, source.text(), watchdog, slab);
  const auto guest = std::ranges::find(options_.guests, code.guest, &Guest::name);
  if (guest == options_.guests.end() || guest->plan->failure()) return false;
  guest->plan->extractAsGuest(code, source, watchdog, slab);
  return true;
}

void Plan::extractAsGuest(const EmbeddedCode& code, const SourceText& host, Watchdog& watchdog, Slab& slab) const {
  slab.header.guest = slab.intern(options_.language);
  const Tree tree = parse(options_.grammar, code.text(), watchdog);
  Nodes nodes = code.inHost(flatten(tree));
  // These replace the host's errors: a page is often a template, which is no valid HTML.
  slab.errorOffsets = errorOffsetsIn(nodes);
  extractFacts(std::move(nodes), host, watchdog, slab);
  if (compiled().queries.empty()) return;
  runQueries(tree, SourceText(code.text()), watchdog, slab);
  moveCapturesToHost(code, host, slab);
}

template <typename Extract>
std::string Plan::orRefusal(const Extract& extract) const {
  Refusal refusal;
  try {
    return extract();
  } catch (const Refusal& thrown) {
    refusal = thrown;
  } catch (const std::exception& error) {
    refusal = {FileStatus::failed, error.what()};
  }
  Slab slab;
  slab.header.language = slab.intern(options_.language);
  slab.header.status = static_cast<int32_t>(refusal.status);
  slab.header.statusDetail = slab.addText(refusal.detail);
  return slab.serialize();
}

std::string Plan::extractFile(const std::string& path, uint64_t maxFileSize, const Cancellation& cancellation) const {
  return orRefusal([&] { return extract(SourceText::read(path, maxFileSize), cancellation); });
}

std::string Plan::extractText(std::string text) const {
  return orRefusal([&] { return extract(SourceText(std::move(text)), Cancellation()); });
}

}  // namespace canopy
