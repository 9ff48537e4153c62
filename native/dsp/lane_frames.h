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
    for (int n = 0; n < length; n += kLanes) {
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
        if (n + i < length) visit(n + i, tile[i]);
      }
    }
  }

  void CopyTo(simd::Vec* columns) const;

 private:
  void LoadAtEdge(std::ptrdiff_t first, simd::Vec* rows) const;
};

}  // namespace voxproof::dsp
