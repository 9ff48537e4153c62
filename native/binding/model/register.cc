#include "binding/register.h"

#include "binding/model/arguments.h"

namespace voxproof::binding {

void RegisterModel(Napi::Object exports) {
  RegisterAlignment(exports);
  RegisterGmm(exports);
  RegisterMatrices(exports);
  RegisterRegression(exports);
  RegisterScoring(exports);
}

}  // namespace voxproof::binding
