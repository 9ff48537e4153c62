#include "binding/register.h"

namespace voxproof::binding {

void RegisterVocoder(Napi::Object /*exports*/) {}

}  // namespace voxproof::binding
