#pragma once

#include "model/block.h"
#include "model/columns.h"

namespace voxproof::model {

// emit(row, squared distance from each lane's frame to that row) for each row of `others`.
// Differences are squared as they are, so equal frames are at exactly zero and an offset costs no precision.
template <typename Emit>
VOXPROOF_INLINE void SquaredDistances(const FrameBlock& frames, ConstMatrix others, Columns columns, const Emit& emit) {
  SumTerms(
      0, others.rows, columns.end - columns.first,
      [&](int row, int step) {
        const Block difference = frames[columns.first + step] - others.row(row)[columns.first + step];
        return difference * difference;
      },
      emit);
}

}  // namespace voxproof::model
