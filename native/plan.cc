#include "plan.h"

#include "facts/extractor.h"
#include "facts/injection.h"
#include "syntax/arena.h"

namespace canopy {
namespace {

constexpr size_t kMaxErrorsListed = 100;

// Some fifty times what real source needs, so that only runaway error recovery or a runaway query is stopped.
std::chrono::milliseconds allowanceFor(std::string_view text) {
  return std::chrono::milliseconds(5000 + text.size() / 200);
}

std::vector<int32_t> errorOffsetsIn(const Nodes& nodes) {
  std::vector<int32_t> offsets;
  for (NodeId id = 0; id < nodes.size() && offsets.size() < kMaxErrorsListed; id++) {
    if (nodes[id].error) offsets.push_back(static_cast<int32_t>(nodes[id].start));
  }
  return offsets;
}

}  // namespace

const Plan::Compiled& Plan::compiled() const {
  std::call_once(compileOnce_, [this] {
    int current = -1;
    try {
      if (options_.alternative) compiled_.alternativeWhen.emplace(options_.alternativeWhen, 0);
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
  if (steps.failure) {
    slab.header.status = static_cast<int32_t>(FileStatus::badQuery);
    return slab.serialize();
  }
  slab.header.textLength = static_cast<int32_t>(source.text().size());
  slab.lineStarts = source.lineStarts();

  Watchdog watchdog(cancellation, allowanceFor(source.text()));
  const ArenaScope arena;
  const Tree tree = parse(options_.grammar, source.text(), watchdog);
  Nodes nodes = flatten(tree);
  if (ts_node_has_error(ts_tree_root_node(tree.get()))) slab.errorOffsets = errorOffsetsIn(nodes);
  if (steps.rules) {
    nodes = withInjections(std::move(nodes), source.text(), *steps.rules, watchdog);
    Extractor(*steps.rules, nodes, source.text(), watchdog, slab).run();
  }
  for (size_t index = 0; index < steps.queries.size(); index++) {
    steps.queries[index].run(static_cast<int32_t>(index), tree, source, watchdog, slab);
  }
  return slab.serialize();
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
