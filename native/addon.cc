// The N-API boundary. src/native/addon.ts gives these functions their types.
#include <napi.h>

#include "facts/vocabulary.h"
#include "file_stamps.h"
#include "job.h"
#include "libraries/grammar_table.h"
#include "plan.h"
#include "search/code_search.h"
#include "search/text_search.h"
#include "syntax/arena.h"

namespace canopy {
namespace {

using PlanHandle = Napi::External<std::shared_ptr<const Plan>>;

std::string stringOf(const Napi::Value& value) { return value.As<Napi::String>().Utf8Value(); }
const std::shared_ptr<const Plan>& planOf(const Napi::Value& value) { return *value.As<PlanHandle>().Data(); }

template <typename Convert>
auto vectorOf(const Napi::Value& value, const Convert& convert) {
  const auto array = value.As<Napi::Array>();
  std::vector<std::decay_t<decltype(convert(value))>> items;
  for (uint32_t index = 0, length = array.Length(); index < length; index++) items.push_back(convert(array.Get(index)));
  return items;
}

template <typename Names>
Napi::Array arrayOf(Napi::Env env, const Names& names) {
  auto array = Napi::Array::New(env);
  for (const std::string_view name : names) array.Set(array.Length(), std::string(name));
  return array;
}

uint64_t sizeOf(const Napi::Value& value) { return static_cast<uint64_t>(value.As<Napi::Number>().Int64Value()); }

Napi::ArrayBuffer bufferOf(Napi::Env env, std::string_view bytes) {
  auto buffer = Napi::ArrayBuffer::New(env, bytes.size());
  bytes.copy(static_cast<char*>(buffer.Data()), bytes.size());
  return buffer;
}

const TSLanguage* grammarOf(const Napi::Value& name) {
  const TSLanguage* grammar = findGrammar(stringOf(name));
  if (!grammar) throw Napi::Error::New(name.Env(), "The addon has no grammar named " + stringOf(name));
  return grammar;
}

Plan::Guest guestOf(const Napi::Value& value) {
  const auto given = value.As<Napi::Object>();
  return {stringOf(given["name"]), planOf(given["plan"])};
}

Napi::Value createPlan(const Napi::CallbackInfo& info) {
  const auto given = info[0].As<Napi::Object>();
  Plan::Options options;
  options.language = stringOf(given["language"]);
  options.grammar = grammarOf(given["grammar"]);
  options.facts = stringOf(given["facts"]);
  options.queries = vectorOf(given["queries"], stringOf);
  if (const Napi::Value alternative = given["alternative"]; alternative.IsObject()) {
    options.alternative = planOf(alternative.As<Napi::Object>().Get("plan"));
    options.alternativeWhen = stringOf(alternative.As<Napi::Object>().Get("when"));
  }
  if (const Napi::Value embedding = given["embedding"]; embedding.IsObject()) {
    options.embedding = stringOf(embedding.As<Napi::Object>().Get("query"));
    options.guests = vectorOf(embedding.As<Napi::Object>().Get("guests"), guestOf);
  }
  return PlanHandle::New(info.Env(), new std::shared_ptr<const Plan>(std::make_shared<Plan>(std::move(options))),
                         [](Napi::Env, std::shared_ptr<const Plan>* plan) { delete plan; });
}

Napi::Value planFailure(const Napi::CallbackInfo& info) {
  const auto& failure = planOf(info[0])->failure();
  if (!failure) return info.Env().Undefined();
  auto result = Napi::Object::New(info.Env());
  result["query"] = failure->query;
  result["kind"] = failure->error.kind;
  result["offset"] = failure->error.offset;
  result["detail"] = failure->error.detail;
  return result;
}

Napi::Value extractText(const Napi::CallbackInfo& info) {
  const auto text = info[1].As<Napi::Uint8Array>();
  return bufferOf(info.Env(), planOf(info[0])->extractText(std::string(text.Data(), text.Data() + text.ByteLength())));
}

Napi::Value extractFile(const Napi::CallbackInfo& info) {
  return bufferOf(info.Env(), planOf(info[0])->extractFile(stringOf(info[1]), sizeOf(info[2]), Cancellation()));
}

// A job and the JavaScript values that it needs. Its owner is the thread-safe function, whose finalizer also runs when
// a worker is torn down mid-job.
struct RunningJob {
  Napi::Reference<Napi::Int32Array> cancelFlag;
  std::unique_ptr<Job> job;
  napi_threadsafe_function wake = nullptr;
};

void deliverBatch(Napi::Env env, Napi::Function onBatch, RunningJob* running, void*);
using Wake = Napi::TypedThreadSafeFunction<RunningJob, void, deliverBatch>;

void deliverBatch(Napi::Env env, Napi::Function onBatch, RunningJob* running, void*) {
  if (!env || !running->job) return;
  const Job::Batch batch = running->job->takeBatch();
  if (batch.last) {
    running->job.reset();
    Wake(running->wake).Release();
  }
  size_t size = 0;
  for (const Job::Result& result : batch.results) size += result.bytes.size();
  auto buffer = Napi::ArrayBuffer::New(env, size);
  auto items = Napi::Uint32Array::New(env, batch.results.size());
  char* next = static_cast<char*>(buffer.Data());
  for (size_t index = 0; index < batch.results.size(); index++) {
    items[index] = batch.results[index].item;
    next += batch.results[index].bytes.copy(next, SIZE_MAX);
  }
  onBatch.Call({items, buffer, Napi::Boolean::New(env, batch.last)});
}

void startJob(uint32_t itemCount, Job::Work work, const Napi::Value& cancelFlag, const Napi::Value& onBatch) {
  auto flag = cancelFlag.As<Napi::Int32Array>();
  if (flag.ElementLength() == 0) throw Napi::RangeError::New(flag.Env(), "The cancel flag is empty");
  auto* running = new RunningJob{
      Napi::Persistent(flag),
      std::make_unique<Job>(itemCount, std::move(work), reinterpret_cast<const std::atomic<int32_t>*>(flag.Data()))};
  const Wake wake = Wake::New(flag.Env(), onBatch.As<Napi::Function>(), "canopy", 0, 1, running,
                              [](Napi::Env, void*, RunningJob* finished) { delete finished; });
  running->wake = wake;
  try {
    running->job->start([wake] { wake.NonBlockingCall(); });
  } catch (const std::system_error& error) {
    wake.Release();
    throw Napi::Error::New(flag.Env(), std::string("Could not start a thread: ") + error.what());
  }
}

void extractFiles(const Napi::CallbackInfo& info) {
  auto paths = vectorOf(info[0], stringOf);
  auto plans = vectorOf(info[1], planOf);
  if (plans.size() != paths.size()) throw Napi::RangeError::New(info.Env(), "Each path needs a plan");
  const uint64_t maxFileSize = sizeOf(info[2]);
  const auto count = static_cast<uint32_t>(paths.size());
  startJob(
      count,
      [paths = std::move(paths), plans = std::move(plans), maxFileSize](uint32_t item,
                                                                        const Cancellation& cancellation) {
        return plans[item]->extractFile(paths[item], maxFileSize, cancellation);
      },
      info[3], info[4]);
}

// The arguments after the pattern and the number of hits wanted are the same for both searches.
void startSearch(std::shared_ptr<FileSearch> search, const Napi::CallbackInfo& info) {
  auto paths = vectorOf(info[3], stringOf);
  const auto count = static_cast<uint32_t>(paths.size());
  startJob(
      count,
      [search = std::move(search), root = stringOf(info[2]) + "/", paths = std::move(paths)](
          uint32_t item, const Cancellation& cancellation) {
        return search->report(item, root + paths[item], cancellation);
      },
      info[4], info[5]);
}

void searchText(const Napi::CallbackInfo& info) {
  const auto given = info[0].As<Napi::Object>();
  const TextPattern pattern{stringOf(given["expression"]), given.Get("ignoreCase").ToBoolean(),
                            given.Get("keepsCarriageReturns").ToBoolean()};
  try {
    startSearch(makeTextSearch(pattern, sizeOf(info[1])), info);
  } catch (const std::invalid_argument& error) {
    throw Napi::TypeError::New(info.Env(), error.what());
  }
}

Goal goalOf(const Napi::Value& value) {
  const auto given = value.As<Napi::Object>();
  const auto number = [&](const char* name) { return given.Get(name).As<Napi::Number>(); };
  return {static_cast<Goal::Kind>(number("kind").Int32Value()),
          static_cast<TSSymbol>(number("symbol").Uint32Value()),
          number("parent"),
          number("after"),
          stringOf(given["text"]),
          number("binder")};
}

Literal literalOf(const Napi::Value& value) {
  const auto given = value.As<Napi::Object>();
  return {stringOf(given["text"]), given.Get("isWord").ToBoolean()};
}

void searchCode(const Napi::CallbackInfo& info) {
  const auto given = info[0].As<Napi::Object>();
  CodePattern pattern{grammarOf(given["grammar"]),
                      vectorOf(given["readings"], [](const Napi::Value& goals) { return vectorOf(goals, goalOf); }),
                      vectorOf(given["literals"], literalOf), sizeOf(given["maxFileSize"])};
  if (const Napi::Value host = given["host"]; !host.IsUndefined()) {
    pattern.host = planOf(host);
    pattern.guest = stringOf(given["grammar"]);
  }
  startSearch(makeCodeSearch(std::move(pattern), sizeOf(info[1])), info);
}

Napi::Value syntaxNodes(const Napi::CallbackInfo& info) {
  const TSLanguage* grammar = grammarOf(info[0]);
  const std::string text = stringOf(info[1]);
  auto result = Napi::Array::New(info.Env());
  try {
    const Cancellation never;
    Watchdog watchdog(never, std::chrono::seconds(1));
    const ArenaScope arena;
    for (const Node& node : flatten(parse(grammar, text, watchdog))) {
      auto described = Napi::Object::New(info.Env());
      described["type"] = ts_language_symbol_name(grammar, node.symbol);
      described["symbol"] = node.symbol;
      described["start"] = node.start;
      described["end"] = node.end;
      described["parent"] = node.parent;
      described["named"] = static_cast<bool>(node.named);
      described["error"] = static_cast<bool>(node.error);
      result.Set(result.Length(), described);
    }
  } catch (const Refusal&) {
    return info.Env().Undefined();
  }
  return result;
}

Napi::Value stampFiles(const Napi::CallbackInfo& info) {
  const auto paths = info[1].As<Napi::Buffer<char>>();
  const size_t count = info[2].As<Napi::Number>().Uint32Value();
  auto stamps = Napi::Float64Array::New(info.Env(), count * sizeof(FileStamp) / sizeof(double));
  takeStamps(stringOf(info[0]), {paths.Data(), paths.Length()}, {reinterpret_cast<FileStamp*>(stamps.Data()), count});
  return stamps;
}

Napi::Value grammarNames(const Napi::CallbackInfo& info) {
  const TSLanguage* grammar = grammarOf(info[0]);
  std::vector<std::string_view> nodes, tokens, fields;
  for (TSSymbol symbol = 0; symbol < ts_language_symbol_count(grammar); symbol++) {
    const TSSymbolType type = ts_language_symbol_type(grammar, symbol);
    if (type == TSSymbolTypeAuxiliary) continue;
    (type == TSSymbolTypeAnonymous ? tokens : nodes).push_back(ts_language_symbol_name(grammar, symbol));
  }
  for (TSFieldId field = 1; field <= ts_language_field_count(grammar); field++) {
    fields.push_back(ts_language_field_name_for_id(grammar, field));
  }
  auto result = Napi::Object::New(info.Env());
  result["nodes"] = arrayOf(info.Env(), nodes);
  result["tokens"] = arrayOf(info.Env(), tokens);
  result["fields"] = arrayOf(info.Env(), fields);
  return result;
}

Napi::Value vocabulary(const Napi::CallbackInfo& info) {
  auto result = Napi::Object::New(info.Env());
  result["symbolKinds"] = arrayOf(info.Env(), kSymbolKindNames);
  result["expressionKinds"] = arrayOf(info.Env(), kExpressionKindNames);
  result["flags"] = arrayOf(info.Env(), kFlagNames);
  return result;
}

Napi::Value nameHash(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), static_cast<int32_t>(hashName(stringOf(info[0]))));
}

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  exports["createPlan"] = Napi::Function::New<createPlan>(env);
  exports["planFailure"] = Napi::Function::New<planFailure>(env);
  exports["extractText"] = Napi::Function::New<extractText>(env);
  exports["extractFile"] = Napi::Function::New<extractFile>(env);
  exports["extractFiles"] = Napi::Function::New<extractFiles>(env);
  exports["searchText"] = Napi::Function::New<searchText>(env);
  exports["searchCode"] = Napi::Function::New<searchCode>(env);
  exports["syntaxNodes"] = Napi::Function::New<syntaxNodes>(env);
  exports["stampFiles"] = Napi::Function::New<stampFiles>(env);
  exports["sourceDigest"] = canopy_source_digest;
  exports["grammarNames"] = Napi::Function::New<grammarNames>(env);
  exports["vocabulary"] = Napi::Function::New<vocabulary>(env);
  exports["nameHash"] = Napi::Function::New<nameHash>(env);
  return exports;
}

}  // namespace

NODE_API_MODULE(canopy, initialize)

}  // namespace canopy
