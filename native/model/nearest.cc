#include "model/nearest.h"

#include <cmath>

#include "model/distances.h"
#include "model/overflow.h"

namespace voxproof::model {

void NearestFrames(ConstMatrix queries, ConstMatrix candidates, Columns columns, Span<std::int32_t> indices,
                   Span<float> distances) {
  FrameBlock lanes(queries.cols);
  for (int block = 0; block < BlocksFor(queries.rows); ++block) {
    lanes.Load(queries, block);
    Block least = Fill(INFINITY);
    IntVec nearest[2] = {};
    SquaredDistances(lanes, candidates, columns, [&](int row, Block distance) {
      nearest[0] = distance.low < least.low ? row : nearest[0];
      nearest[1] = distance.high < least.high ? row : nearest[1];
      least = Min(distance, least);
    });
    const IntVec found[2] = {nearest[0], nearest[1]};
    const int first = block * kBlockSize;
    std::memcpy(&indices[first], found, std::min(kBlockSize, queries.rows - first) * sizeof(std::int32_t));
    StoreBlock({simd::Sqrt(least.low), simd::Sqrt(least.high)}, distances.data(), queries.rows, block);
  }
  ExpectNoOverflow(distances);
}

}  // namespace voxproof::model
