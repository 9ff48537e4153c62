#pragma once

#include <cstddef>

#include "core/span.h"
#include "simd/shuffle.h"

namespace voxproof::dsp {

// kLanes evenly spaced frames of a signal, which has the value `outside` beyond its ends.
struct LaneFrames {
  Span<const float> samples;
  std::ptrdiff_t start;
  std::ptrdiff_t shift;
  int length;
  float outside = 0;

  // Calls visit(n, column) for each n in order, where column[lane] = samples[start + lane * shift + n].
  template <typename Visit>
  VOXPROOF_INLINE void ForEachColumn(Visit visit) const {
    using simd::kLanes;
    const auto size = static_cast<std::ptrdiff_t>(samples.size());
    const auto visit_tile = [&](int n, int width) __attribute__((always_inline)) {
      const std::ptrdiff_t first = start + n;
      simd::Vec tile[kLanes];
      if (first >= 0 && first + (kLanes - 1) * shift + kLanes <= size) {
        const float* row = samples.data() + first;
#pragma GCC unroll 16
        for (int lane = 0; lane < kLanes; ++lane) tile[lane] = simd::Load(row + lane * shift);
      } else {
        simd::Vec rows[kLanes];
        LoadAtEdge(first, rows);
#pragma GCC unroll 16
        for (int lane = 0; lane < kLanes; ++lane) tile[lane] = rows[lane];
      }
      simd::Transpose(tile);
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) {
        if (i < width) visit(n + i, tile[i]);
      }
    };
    int n = 0;
    for (const int whole = length - length % kLanes; n < whole; n += kLanes) visit_tile(n, kLanes);
    if (n < length) visit_tile(n, length - n);
  }

  void CopyTo(simd::Vec* columns) const;

 private:
  void LoadAtEdge(std::ptrdiff_t first, simd::Vec* rows) const;
};

}  // namespace voxproof::dsp
