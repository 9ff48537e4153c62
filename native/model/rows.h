#pragma once

#include <algorithm>
#include <cstdint>

#include "core/span.h"
#include "model/columns.h"

namespace voxproof::model {

// Copies row indices[i] of `frames` into row i of `output`, from `first_column` on.
inline void GatherRows(ConstMatrix frames, Span<const std::int32_t> indices, MutableMatrix output, int first_column) {
  for (int i = 0; i < output.rows; ++i) std::copy_n(frames.row(indices[i]), frames.cols, output.row(i) + first_column);
}

// Copies those columns of each row of `frames` into the same row of `output`, from `first_column` on.
inline void CopyColumns(ConstMatrix frames, Columns columns, MutableMatrix output, int first_column) {
  for (int i = 0; i < output.rows; ++i) {
    std::copy(frames.row(i) + columns.first, frames.row(i) + columns.end, output.row(i) + first_column);
  }
}

}  // namespace voxproof::model
