#pragma once

#include "simd/shuffle.h"

namespace voxproof::model {

// The dot product of two rows of `count` values.
inline float RowProduct(const float* a, const float* b, int count) {
  simd::Vec sum{};
  int i = 0;
  for (; i + simd::kLanes <= count; i += simd::kLanes) sum += simd::Load(a + i) * simd::Load(b + i);
  if (i < count) sum += simd::LoadFirst(a + i, count - i) * simd::LoadFirst(b + i, count - i);
  return simd::SumOfLanes(sum);
}

}  // namespace voxproof::model
