#include "model/unit_rows.h"

#include <algorithm>
#include <cmath>

#include "model/overflow.h"
#include "model/row_product.h"

namespace voxproof::model {

void NormaliseRows(MutableMatrix frames, Span<float> lengths) {
  constexpr float kLeastLength = 1e-12F;
  for (int i = 0; i < frames.rows; ++i) lengths[i] = std::sqrt(RowProduct(frames.row(i), frames.row(i), frames.cols));
  ExpectNoOverflow(lengths);
  for (int i = 0; i < frames.rows; ++i) {
    const float scale = 1 / std::max(lengths[i], kLeastLength);
    for (int col = 0; col < frames.cols; col += simd::kLanes) {
      const int count = std::min(simd::kLanes, frames.cols - col);
      simd::StoreFirst(simd::LoadFirst(frames.row(i) + col, count) * scale, frames.row(i) + col, count);
    }
  }
}

}  // namespace voxproof::model
