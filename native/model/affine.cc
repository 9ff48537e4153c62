#include "model/affine.h"

#include <vector>

#include "model/affine_map.h"
#include "model/overflow.h"

namespace voxproof::model {

void AffineTransform(ConstMatrix frames, ConstMatrix weights, Span<const float> bias, MutableMatrix output) {
  constexpr int kChunkFrames = 96;  // They stay in the cache while each block of outputs passes over them.
  const std::vector<float> zeros(weights.cols);
  AffineMap map(weights.rows, weights.cols);
  map.Set(weights.data, bias.empty() ? zeros.data() : bias.data());
  for (int first = 0; first < frames.rows; first += kChunkFrames) {
    const int count = std::min(kChunkFrames, frames.rows - first);
    map.Apply(
        count, [=](int n) { return frames.row(first + n); },
        [=](int n, int block, Block values) { StoreBlock(values, output.row(first + n), output.cols, block); });
    ExpectNoOverflow(output.slice(first, count).values());
  }
}

}  // namespace voxproof::model
