#include "binding/register.h"

#include "binding/vocoder/arguments.h"

namespace voxproof::binding {

void RegisterVocoder(Napi::Object exports) {
  RegisterVocoderAnalysis(exports);
  RegisterVocoderSynthesis(exports);
}

}  // namespace voxproof::binding
