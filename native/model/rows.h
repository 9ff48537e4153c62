#pragma once

#include <algorithm>
#include <cstdint>

#include "core/span.h"

namespace voxproof::model {

// Copies row indices[i] of `frames` into row i of `output`, from `first_column` on.
inline void GatherRows(ConstMatrix frames, Span<const std::int32_t> indices, MutableMatrix output, int first_column) {
  for (int i = 0; i < output.rows; ++i) std::copy_n(frames.row(indices[i]), frames.cols, output.row(i) + first_column);
}

}  // namespace voxproof::model
