#pragma once

#include "core/span.h"

namespace voxproof::model {

// output (T x M) = frames (T x N) * weights (N x M) + bias (M, or empty for none)
void AffineTransform(ConstMatrix frames, ConstMatrix weights, Span<const float> bias, MutableMatrix output);

}  // namespace voxproof::model
