#pragma once

#include <cstdint>

#include "core/span.h"
#include "model/columns.h"

namespace voxproof::model {

// For each query, the nearest candidate (the first of equals) and the Euclidean distance to it.
void NearestFrames(ConstMatrix queries, ConstMatrix candidates, Columns columns, Span<std::int32_t> indices,
                   Span<float> distances);

}  // namespace voxproof::model
