#pragma once

#include <cstdint>
#include <vector>

#include "core/span.h"
#include "model/columns.h"

namespace voxproof::model {

// Step i pairs row first[i] with row second[i]. The cost is the sum of their Euclidean distances.
struct WarpingPath {
  std::vector<std::int32_t> first;
  std::vector<std::int32_t> second;
  double cost = 0;
};

// cost(i, j) = distance(i, j) + min(cost(i - 1, j - 1), cost(i - 1, j), cost(i, j - 1)), with ties in that order.
WarpingPath Dtw(ConstMatrix first, ConstMatrix second, Columns columns);

}  // namespace voxproof::model
