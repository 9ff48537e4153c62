#pragma once

#include "core/span.h"
#include "simd/vector.h"

namespace voxproof::simd {

// A matrix applied to one frame a lane: output[r] = sum over c of matrix(r, c) * input[c].
void MultiplyLanes(ConstMatrix matrix, const Vec* input, Vec* output);

}  // namespace voxproof::simd
