#pragma once

#include "core/span.h"

namespace voxproof::simd {

bool AllFinite(Span<const float> values);

}  // namespace voxproof::simd
