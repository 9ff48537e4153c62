#include "dsp/lane_frames.h"

namespace voxproof::dsp {

using simd::kLanes;
using simd::Vec;

void LaneFrames::CopyTo(Vec* columns) const {
  ForEachColumn([columns](int n, Vec column) { columns[n] = column; });
}

void LaneFrames::LoadAtEdge(std::ptrdiff_t first, Vec* rows) const {
  const auto size = static_cast<std::ptrdiff_t>(samples.size());
  for (int lane = 0; lane < kLanes; ++lane, first += shift) {
    if (first >= 0 && first + kLanes <= size) {
      rows[lane] = simd::Load(samples.data() + first);
      continue;
    }
    rows[lane] = simd::Broadcast(outside);
    const std::ptrdiff_t end = std::min(first + kLanes, size);
    for (std::ptrdiff_t n = std::max<std::ptrdiff_t>(first, 0); n < end; ++n) rows[lane][n - first] = samples[n];
  }
}

}  // namespace voxproof::dsp
