// The addon with one more function, fuzz(arguments, onInput), which lets libFuzzer drive a target in JavaScript.
// libFuzzer has a thread of its own and waits for each input to be done, so that a target can await the addon's jobs.
#include <napi.h>

#include <future>

#undef NODE_API_MODULE
#define NODE_API_MODULE(name, initializer)
#include "addon.cc"

extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*test)(const uint8_t*, size_t));

namespace {

Napi::ThreadSafeFunction onInput;

int test(const uint8_t* data, size_t size) {
  std::promise<void> done;
  onInput.BlockingCall([&](Napi::Env env, Napi::Function target) {
    target.Call({Napi::Buffer<uint8_t>::Copy(env, data, size),
                 Napi::Function::New(env, [&done](const Napi::CallbackInfo&) { done.set_value(); })});
  });
  // libFuzzer's own alarm works only if its thread gets the signal. It saves the input on this one too.
  if (done.get_future().wait_for(std::chrono::seconds(60)) == std::future_status::timeout) {
    std::fputs("The input has hung.\n", stderr);
    std::abort();
  }
  return 0;
}

// Never ends: libFuzzer exits the process.
void fuzz(const Napi::CallbackInfo& info) {
  onInput = Napi::ThreadSafeFunction::New(info.Env(), info[1].As<Napi::Function>(), "fuzz", 0, 1);
  std::thread([words = canopy::vectorOf(info[0], canopy::stringOf)]() mutable {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    int count = static_cast<int>(pointers.size());
    char** arguments = pointers.data();
    LLVMFuzzerRunDriver(&count, &arguments, test);
  }).detach();
}

}  // namespace

NAPI_MODULE_INIT() {
  auto all = canopy::initialize(env, Napi::Object(env, exports));
  all["fuzz"] = Napi::Function::New<fuzz>(env);
  return all;
}
