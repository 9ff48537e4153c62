#pragma once

#include "core/span.h"

namespace voxproof::model {

// sum[i] += weight * values[i]. Both have the same length.
void AddWeighted(Span<const float> values, float weight, Span<float> sum);

}  // namespace voxproof::model
