#include "vocoder/lanes.h"

#include "simd/shuffle.h"
#include "vocoder/frames.h"

namespace voxproof::vocoder {

using simd::kLanes;
using simd::Vec;

Vec Excerpt::LoadAcrossStart(std::ptrdiff_t first) const {
  Vec values{};
  for (std::size_t n = 0, lane = -first; n < signal.size() && lane < kLanes; ++n, ++lane) values[lane] = signal[n];
  return values;
}

void Interleave(const PerLane<Excerpt>& sources, int length, Vec* lanes) {
  for (int offset = 0; offset < length; offset += kLanes) {
    Vec tile[kLanes];
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes; ++lane) tile[lane] = sources[lane].Load(offset);
    simd::Transpose(tile);
#pragma GCC unroll 16
    for (int n = 0; n < kLanes; ++n) {
      if (offset + n < length) lanes[offset + n] = tile[n];
    }
  }
}

void Deinterleave(const Vec* lanes, int length, const PerLane<Span<float>>& targets) {
  for (int offset = 0; offset < length; offset += kLanes) {
    Vec tile[kLanes];
#pragma GCC unroll 16
    for (int n = 0; n < kLanes; ++n) tile[n] = offset + n < length ? lanes[offset + n] : Vec{};
    simd::Transpose(tile);
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes; ++lane) {
      const int count = std::min(length, static_cast<int>(targets[lane].size())) - offset;
      if (count > 0) simd::StoreFirst(tile[lane], &targets[lane][offset], std::min(count, kLanes));
    }
  }
}

void LimitCoefficients(Vec* mel_cepstra, int size) {
  for (int m = 0; m < size; ++m) mel_cepstra[m] = simd::Clamp(mel_cepstra[m], -kMaxCoefficient, kMaxCoefficient);
}

}  // namespace voxproof::vocoder
