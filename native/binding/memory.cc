#include "binding/register.h"

namespace voxproof::binding {
namespace {

// Detaching frees a buffer's memory at once. Anything that cannot be detached is left to the garbage collector.
void Release(const Napi::CallbackInfo& info) { napi_detach_arraybuffer(info.Env(), info[0]); }

}  // namespace

void RegisterMemory(Napi::Object exports) { exports.Set("release", Napi::Function::New(exports.Env(), Release)); }

}  // namespace voxproof::binding
