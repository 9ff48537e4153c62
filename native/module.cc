#include "binding/register.h"

namespace {

Napi::Object Initialize(Napi::Env /*env*/, Napi::Object exports) {
  voxproof::binding::RegisterCpu(exports);
  voxproof::binding::RegisterDsp(exports);
  voxproof::binding::RegisterMemory(exports);
  voxproof::binding::RegisterModel(exports);
  voxproof::binding::RegisterVocoder(exports);
  return exports;
}

}  // namespace

NODE_API_MODULE(voxproof, Initialize)
