#include "binding/register.h"

namespace voxproof::binding {

void RegisterModel(Napi::Object /*exports*/) {}

}  // namespace voxproof::binding
