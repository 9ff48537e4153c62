#include "binding/register.h"

#include "binding/dsp/signal.h"

namespace voxproof::binding {

void RegisterDsp(Napi::Object exports) {
  RegisterBandFrames(exports);
  RegisterCycles(exports);
  RegisterFft(exports);
  RegisterFilters(exports);
  RegisterFingerprint(exports);
  RegisterPointwise(exports);
  RegisterSpectralFeatures(exports);
  RegisterTrajectories(exports);
}

}  // namespace voxproof::binding
