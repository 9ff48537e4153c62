#pragma once

#include "core/span.h"
#include "model/dtw.h"

namespace voxproof::model {

// The corridor holds each cell (i, j) with j within `reach` of a step of the path in row i. For each row of either
// matrix, gives its highest dot product in the corridor. The path is a whole one, as Dtw gives it.
void BestAlongPath(ConstMatrix first, ConstMatrix second, const WarpingPath& path, int reach, Span<float> best_of_first,
                   Span<float> best_of_second);

// The mean over the path's steps of the dot product of the rows that they pair.
double MeanAlongPath(ConstMatrix first, ConstMatrix second, const WarpingPath& path);

}  // namespace voxproof::model
