#pragma once

#include "simd/vector.h"

namespace voxproof::vocoder {

// Correlate finds lags in blocks of this many.
inline constexpr int kLagBlock = 10;

// sums[k] = sum over n below `length` of a[n] b[n + k], in each lane. `lags` is a multiple of kLagBlock.
inline void Correlate(const simd::Vec* a, const simd::Vec* b, int length, int lags, simd::Vec* sums) {
  for (int first = 0; first < lags; first += kLagBlock) {
    simd::Vec block[kLagBlock] = {};
    for (int n = 0; n < length; ++n) {
#pragma GCC unroll 10
      for (int k = 0; k < kLagBlock; ++k) block[k] += a[n] * b[n + first + k];
    }
#pragma GCC unroll 10
    for (int k = 0; k < kLagBlock; ++k) sums[first + k] = block[k];
  }
}

// Subtracts the mean of the first `measured` values from all `length` of them, in each lane.
inline void RemoveMean(simd::Vec* values, int measured, int length) {
  simd::Vec sum{};
  for (int n = 0; n < measured; ++n) sum += values[n];
  const simd::Vec mean = sum * (1.0F / measured);
  for (int n = 0; n < length; ++n) values[n] -= mean;
}

}  // namespace voxproof::vocoder
