#include "binding/register.h"

namespace voxproof::binding {

void RegisterDsp(Napi::Object /*exports*/) {}

}  // namespace voxproof::binding
