// What to do with each file of one language: one parse, then its facts and any number of queries.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "facts/embedding.h"
#include "facts/rules.h"
#include "query/general_query.h"

namespace canopy {

class Plan {
 public:
  struct Guest {
    std::string name;
    std::shared_ptr<const Plan> plan;
  };

  struct Options {
    std::string language;
    const TSLanguage* grammar;
    // Empty for no facts.
    std::string facts;
    std::vector<std::string> queries;
    // A file in which `alternativeWhen` is found follows that plan instead.
    std::shared_ptr<const Plan> alternative;
    std::string alternativeWhen;
    // The query that finds embedded code, and the plans that it may name for it. Their facts stand in for the file's.
    std::string embedding;
    std::vector<Guest> guests;
  };

  struct Failure {
    // An index into the queries, or -1 for the facts.
    int query;
    QueryError error;
  };

  explicit Plan(Options options) : options_(std::move(options)) {}

  // Compiles on the first call, from whichever thread makes it.
  const std::optional<Failure>& failure() const { return compiled().failure; }

  // Both give a serialized Slab, which holds the reason if the file was refused.
  std::string extractFile(const std::string& path, uint64_t maxFileSize, const Cancellation& cancellation) const;
  std::string extractText(std::string text) const;
  // Throws a Refusal.
  EmbeddedCode codeIn(const SourceText& source, Watchdog& watchdog) const;

 private:
  struct Compiled {
    std::optional<Rules> rules;
    std::vector<GeneralQuery> queries;
    std::optional<Embedding> embedding;
    std::optional<Regex> alternativeWhen;
    std::optional<Failure> failure;
  };

  const Compiled& compiled() const;
  std::string extract(const SourceText& source, const Cancellation& cancellation) const;
  bool extractEmbedded(const Nodes& nodes, const SourceText& source, Watchdog& watchdog, Slab& slab) const;
  void extractAsGuest(const EmbeddedCode& code, const SourceText& host, Watchdog& watchdog, Slab& slab) const;
  void extractFacts(Nodes nodes, const SourceText& source, Watchdog& watchdog, Slab& slab) const;
  void runQueries(Tree tree, const SourceText& source, Watchdog& watchdog, Slab& slab) const;
  template <typename Extract>
  std::string orRefusal(const Extract& extract) const;

  Options options_;
  mutable std::once_flag compileOnce_;
  mutable Compiled compiled_;
};

}  // namespace canopy
